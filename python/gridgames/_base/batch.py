"""The base of every game's batch."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, SupportsIndex, TypeVar, overload

from .game import Game
from .progress import progress_bar
from .types import Whole
from .wrapper import Wrapper

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from typing_extensions import Self

    from .._native import _Batch

Core = TypeVar("Core", bound="_Batch")
GameType = TypeVar("GameType", bound=Game[Any])
Result = TypeVar("Result")


class Batch(Wrapper[Core], Generic[Core, GameType]):
    _game_type: type[GameType]
    solve: Callable[..., NDArray[Any]]

    @classmethod
    def concat(cls, parts: Iterable[Self | GameType]) -> Self:
        """One batch from games and batches of one size and rules, in their present positions.

        Raises:
            BoardError: If there are no parts, or they differ in size or rules.
        """
        return cls._wrap(cls._core_type.concat(parts))

    def __len__(self) -> int:
        return len(self._core)

    @overload
    def __getitem__(self, index: slice | Sequence[int] | NDArray[Any]) -> Self: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, index: SupportsIndex) -> GameType: ...
    def __getitem__(self, index: Any) -> Self | GameType:
        """A game for a number; a batch for a slice, mask or index array. Either is a copy."""
        part = self._core.get(index)
        return (
            self._wrap(part) if isinstance(part, self._core_type) else self._game_type._wrap(part)
        )

    def __setitem__(self, index: Any, part: Self | GameType) -> None:
        """Replace the boards at a number, slice, mask or index array.

        `part` is a game, or a batch of as many boards. Its starts and positions are copied.
        """
        try:
            self._core.assign(index, part)
        finally:
            self._starts = {}

    def __iter__(self) -> Iterator[GameType]:
        return (self[index] for index in range(len(self)))

    def reset(self, where: Any = None) -> None:
        """Take all boards back to their start, or those of a mask or index array."""
        self._core.reset(where)

    def _run(self, call: Callable[..., Result], threads: Whole | None, progress: bool) -> Result:
        """A long call of the core, which takes the threads and a function for its progress."""
        with progress_bar(progress, len(self)) as report:
            result = call(threads, report if progress else None)
            report(len(self))
        return result
