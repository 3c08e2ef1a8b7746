"""The base of every game's batch."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, SupportsIndex, TypeVar, overload

from .game import Game
from .progress import progress_bar
from .types import Whole
from .wrapper import Wrapper

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Self

    from .._native import _Batch
    from .saving import FilePath

Core = TypeVar("Core", bound="_Batch")
GameType = TypeVar("GameType", bound=Game[Any])
Result = TypeVar("Result")
Axes = dict[str, tuple[str, ...]]
"""For each array, the names of its axes after that of the boards."""


class Batch(Wrapper[Core], Generic[Core, GameType]):
    _game_type: type[GameType]
    _AXES: ClassVar[Axes]
    """The constructor's arrays."""
    _positions: Callable[[], dict[str, Any]]
    """Those arrays, for the present positions."""
    _HISTORY_AXES: ClassVar[Axes] = {}
    """What else a saved batch needs, to know how its boards came to their positions."""
    _moved_to: Callable[..., Core]
    """The core of these starts at the positions of another batch, given that history."""
    solve: Callable[..., NDArray[Any]]

    @classmethod
    def concat(cls, parts: Iterable[Self | GameType]) -> Self:
        """One batch from games and batches of one size and rules, in their present positions.

        Raises:
            BoardError: If there are no parts, or they differ in size or rules.

        >>> gg.SharkBatch.concat([gg.SharkBatch.random(3, seed=1), gg.SharkGame.random(seed=2)])
        <SharkBatch of 4 boards, 4x4>
        """
        return cls._wrap(cls._core_type.concat(parts))

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """The batch that `save` wrote, with its rules, starts and present positions.

        Raises:
            BoardError: If the file is damaged, or holds the other game.

        >>> gg.SharkBatch.random(5, seed=1, shape=(3, 3)).save("seas.npz")
        >>> gg.SharkBatch.load("seas.npz")
        <SharkBatch of 5 boards, 3x3>
        """
        from . import batch_file

        return cls._wrap(batch_file.load(cls._spec.batch, path))

    def save(self, path: FilePath, **extra: ArrayLike) -> None:
        """Write a `.npz` file, for `load` or for plain `numpy.load`.

        The present positions and the rules have the constructor's names, and the starts have them
        after `initial_`. `extra` adds your own arrays, such as labels.

        >>> import numpy
        >>> batch = gg.SharkBatch.random(3, seed=1)
        >>> batch.save("lessons.npz", best=batch.solve())
        >>> with numpy.load("lessons.npz") as arrays:
        ...     arrays["fish"].shape, arrays["best"].tolist()
        ((3, 4, 4), [4, 16, 69])
        """
        from . import batch_file

        batch_file.save(self, path, extra)

    def replace(self, **fields: Any) -> Self:
        """A new batch that starts from the present positions, with some arguments changed.

        `fields` are the constructor's. An array for only one board is used for every board.

        >>> batch = gg.StackBatch([[[0, 0, 0]]], [[(0, 0, 1), (0, 2, 2)]], goal=2)
        >>> batch.replace(colors=[[[0, 1, 0]], [[0, 2, 0]]]).solve().tolist()
        [1, -1]
        """
        arguments = self._arguments() | fields
        return self._wrap(self._spec.batch(**arguments)._core)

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
        """Take all boards back to their start, or those of a mask or index array.

        >>> batch = gg.StackBatch.random(4, seed=1, shape=(4, 4), pieces=6)
        >>> batch.step()
        >>> batch.reset([0, 2])
        >>> batch.state().turn.tolist()
        [0, 1, 0, 1]
        """
        self._core.reset(where)

    def _arguments(self) -> dict[str, Any]:
        """Those that make a batch that starts where this one stands."""
        # Another thread may change the batch itself meanwhile.
        return self.copy()._positions() | self._rules()

    def _history(self) -> dict[str, Any]:
        """The arrays of `_HISTORY_AXES`."""
        return {}

    def _run(self, call: Callable[..., Result], threads: Whole | None, progress: bool) -> Result:
        """A long call of the core, which takes the threads and a function for its progress."""
        with progress_bar(progress, len(self)) as report:
            result = call(threads, report if progress else None)
            report(len(self))
        return result
