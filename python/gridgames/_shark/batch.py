"""Many shark games."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from .. import _native
from .._base.arguments import whole_or_none
from .._base.batch import Batch, BatchState, read_only
from .._native import BoardError, MoveError
from .._view.hooks import PicturedBatch
from .codes import SharkDirection
from .game import SharkGame
from .state import Cell

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Self


@dataclass(frozen=True, eq=False, repr=False)
class SharkBatchState(BatchState):
    """The positions of B shark games, as read-only arrays."""

    fish: NDArray[np.uint8]
    """(B, R, C): the fish numbers, with 0 where there is no fish."""
    directions: NDArray[np.uint8]
    """(B, R, C): their direction codes, with 0 where there is no fish."""
    shark: NDArray[np.int64]
    """(B, 2): the shark's row and column, or -1 before its first bite."""
    shark_direction: NDArray[np.uint8]
    """(B,): its direction code, or 0 before its first bite."""
    score: NDArray[np.int64]
    """(B,): the sum of the fish eaten."""
    done: NDArray[np.bool_]
    """(B,): whether the shark has nothing left to bite."""
    prey: NDArray[np.uint8]
    """(B, max(R, C, 2) - 1): `prey[i, d - 1]` is the fish `d` cells ahead on board `i`, or 0."""


class SharkBatch(Batch[_native.SharkBatch, SharkGame], PicturedBatch):
    """Many shark games of one size, with no Python object for each.

    Args:
        fish: Shape (B, R, C).
        directions: Shape (B, R, C).
        start: As for `SharkGame`.

    >>> SharkBatch.random(5, seed=1).solve().shape
    (5,)
    """

    _core_type = _native.SharkBatch

    def __init__(self, fish: ArrayLike, directions: ArrayLike, *, start: Cell = (0, 0)) -> None:
        from .._base.arrays import chunks, count_boards, shaped

        numbers = shaped("fish", fish, "boards, rows, cols")
        codes = shaped("directions", directions, "boards, rows, cols", SharkDirection)
        if numbers.shape != codes.shape:
            raise BoardError(f"fish has shape {numbers.shape}, but directions {codes.shape}")
        size = count_boards(fish=numbers, directions=codes), numbers.shape[1:]
        rules = self._spec.check(start=start)
        self._hold(_native.SharkBatch(*size, chunks(fish=numbers, directions=codes), rules))

    @classmethod
    def parse(cls, text: str | bytes, *, start: Cell = (0, 0)) -> Self:
        """The boards in a text, which must all have one shape."""
        return cls._parse(text, start=start)

    @classmethod
    def random(
        cls,
        count: int,
        seed: int,
        first: int = 0,
        shape: tuple[int, int] = (4, 4),
        *,
        start: Cell = (0, 0),
        threads: int | None = None,
    ) -> Self:
        """Boards `first` to `first + count - 1` of `seed`: the same on any machine and release.

        All boards of the shape are equally likely.
        """
        return cls._random(count, seed, first, threads, shape=shape, start=start)

    @property
    def start(self) -> Cell:
        """The cell of the first bite."""
        start: Cell = self._core.rules()["start"]
        return start

    @property
    def fish(self) -> NDArray[np.uint8]:
        """The starting fish, read-only: shape (B, R, C)."""
        return self._fish

    @property
    def directions(self) -> NDArray[np.uint8]:
        """The starting direction codes, read-only: shape (B, R, C)."""
        return self._directions

    @cached_property
    def _fish(self) -> NDArray[np.uint8]:
        return read_only(self._core.grids(False).reshape(-1, *self.shape))

    @cached_property
    def _directions(self) -> NDArray[np.uint8]:
        return read_only(self._core.grids(True).reshape(-1, *self.shape))

    def step(self, distance: ArrayLike | None = None, *, threads: int | None = None) -> None:
        """Move each shark `distance` cells ahead: one number for each board, or one for all.

        The first step bites the start and takes no distance. Finished boards stay as they are,
        whatever their distance.

        Raises:
            MoveError: If any shark has no fish there. It names the board, and no board moves.
        """
        distances = None if distance is None else self._distances(distance)
        with self._stepping:
            self._core = self._core.stepped(distances, whole_or_none("threads", threads))

    def _distances(self, distance: ArrayLike) -> NDArray[np.int64]:
        import numpy as np

        from .._base.arrays import integers

        array = np.asarray(distance)
        if array.shape not in ((), (len(self),)):
            raise MoveError(f"distance has shape {array.shape}; it must have shape ({len(self)},)")
        return integers("distance", np.broadcast_to(array, len(self)), error=MoveError)

    def state(self) -> SharkBatchState:
        """A snapshot of the present positions."""
        return SharkBatchState(*self._core.state())

    def solve(self, threads: int | None = None, progress: bool = False) -> NDArray[np.int64]:
        """Each game's best final score from its present position.

        Args:
            threads: How many to use; by default, all cores.
            progress: Show a progress bar.
        """
        return self._solve(self._core.solve, threads, progress)

    def __repr__(self) -> str:
        return "<SharkBatch of {:,} boards, {}x{}>".format(len(self), *self.shape)
