"""The base of every game's class."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from .arguments import Whole, flag, reader, show, whole
from .mistake import Mistake
from .spec import spec_of
from .wrapper import AnyCore, Wrapper

if TYPE_CHECKING:
    from typing_extensions import Self


class GameCore(AnyCore, Protocol):
    def done(self) -> bool: ...
    def to_text(self) -> str: ...
    def answer_with(self, names: list[str]) -> int | None: ...
    def undo(self) -> None: ...
    def reset(self) -> None: ...


Core = TypeVar("Core", bound=GameCore)


class Game(Wrapper[Core]):
    @classmethod
    def _read(cls, read: Callable[[int], bytes], **rules: Any) -> Self:
        return cls._wrap(cls._core_type.parse(read, cls._spec.check_given(**rules)))

    @classmethod
    def _parse_all(cls, text: str | bytes, **rules: Any) -> list[Self]:
        return list(
            map(cls._wrap, cls._core_type.parse_all(reader(text), cls._spec.check_given(**rules)))
        )

    @classmethod
    def _random(cls, seed: Whole, index: Whole, **options: Any) -> Self:
        board = whole("seed", seed), whole("index", index)
        return cls._wrap(cls._core_type.random(*board, cls._spec.check(**options)))

    @property
    def shape(self) -> tuple[int, int]:
        """The board's `(rows, cols)`."""
        return self._core.shape()

    @property
    def done(self) -> bool:
        """Whether the game has ended."""
        return self._core.done()

    def to_text(self, *, rules: bool = True) -> str:
        """The board in the text format.

        Rules that are not the defaults go on a first line. `rules=False` gives the judge's input.

        Raises:
            BoardError: If the game has moved, or starts from a position that text cannot hold.
        """
        text = self._core.to_text()
        return self._core.rules_line() + text if flag("rules", rules) else text

    def answer_with(self, *mistakes: Mistake | str) -> int | None:
        """What a solution with these mistakes prints for the starting board.

        It takes `Mistake`s or their names, and returns `None` if the solution would hang or crash.
        """
        names = [each.name if isinstance(each, Mistake) else each for each in mistakes]
        for name in names:
            if not isinstance(name, str):
                raise TypeError(f"a mistake is {show(name)}; it must be a Mistake or its name")
        return self._core.answer_with(names)

    def undo(self) -> None:
        """Take back the last step. At the start, raise `MoveError`."""
        self._core.undo()

    def reset(self) -> None:
        """Go back to the start."""
        self._core.reset()

    def copy(self) -> Self:
        """A game of its own, in the same position and with the same steps to undo."""
        return super().copy()

    def _starting(self, name: str) -> Any:
        """One array of the starting board, as a batch gives it."""
        return self._spec.batch.concat([self])._starting(name)[0]


def mistakes(game_type: type[Game[Any]]) -> tuple[Mistake, ...]:
    """The mistakes that `check` can name in a solution of `StackGame` or `SharkGame`.

    >>> from gridgames import SharkGame
    >>> print(mistakes(SharkGame)[1])
    turns-clockwise: It turns a fish clockwise.
    """
    core = spec_of("game_type", game_type, Game).game._core_type
    return tuple(Mistake(*fields) for fields in core.mistakes())
