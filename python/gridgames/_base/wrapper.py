"""What a game and a batch share: each wraps one object of the Rust core, which checks arguments."""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from .._sealed import Sealed

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from typing_extensions import Self

    from .._native import _Boards

Core = TypeVar("Core", bound="_Boards")


class Wrapper(Sealed, Generic[Core]):
    _spec: ClassVar[Any]
    _core_type: type[Core]
    _own = ("_core", "_starts")
    parse: Callable[..., Self]
    random: Callable[..., Self]

    def _hold(self, core: Core) -> None:
        self._core = core
        self._starts: dict[str, NDArray[Any]] = {}

    @classmethod
    def _wrap(cls, core: Core) -> Self:
        wrapper = object.__new__(cls)
        wrapper._hold(core)
        return wrapper

    @property
    def shape(self) -> tuple[int, int]:
        """A board's `(rows, cols)`."""
        return self._core.shape

    def to_text(self, *, rules: bool = True) -> str:
        """The board, or each board of a batch, in the text format.

        Rules that are not the defaults go on a first line. `rules=False` gives the judge's input.

        Raises:
            BoardError: If a game has moved, or starts from a position that text cannot hold.

        >>> game = gg.StackGame([[0, 1, 0]], [(0, 0, 1), (0, 2, 2)], goal=2)
        >>> print(game.to_text(), end="")
        # rules: goal=2
        1x3 2
        0 1 0
        1 1 1
        1 3 2
        """
        return self._core.to_text(rules)

    def copy(self) -> Self:
        """An independent copy.

        A game's copy can undo the same steps. A batch's takes no memory until one of them changes.

        >>> game = gg.StackGame.random(seed=9, shape=(4, 4), pieces=6)
        >>> other = game.copy()
        >>> moves = other.step()
        >>> game.turn, other.turn
        (0, 1)
        """
        twin = self._wrap(self._core.copy())
        Sealed.__setstate__(twin, self._added())
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.copy()
        Sealed.__setstate__(twin, deepcopy(self._added(), memo))
        return twin

    def __repr__(self) -> str:
        return repr(self._core)

    def _starting(self, name: str) -> NDArray[Any]:
        """One array of the starting boards, kept until some are replaced."""
        starts = self._starts
        if name not in starts:
            starts[name] = self._core.starts(name)
        return starts[name]

    def _rules(self) -> dict[str, Any]:
        return {rule.name: getattr(self, rule.name) for rule in self._spec.rules}

    def _to_fields(self) -> bytes:
        return self._core.to_bytes()

    @classmethod
    def _from_fields(cls, fields: bytes) -> Self:
        return cls._wrap(cls._core_type.from_bytes(fields))
