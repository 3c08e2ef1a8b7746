"""Many shark games."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .._base.batch import Batch
from .._base.batch_arrays import BatchArrays
from .._base.types import Whole
from .._native import MoveError
from .._native import SharkBatch as Core
from .._view.hooks import PicturedBatch
from .boards import SHAPE, START, SharkBoards
from .game import SharkGame

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Self


@dataclass(frozen=True, eq=False, repr=False)
class SharkBatchState(BatchArrays):
    """The positions of B shark games, as read-only arrays."""

    fish: NDArray[np.int8]
    """(B, R, C): the fish numbers, with 0 where there is no fish."""
    directions: NDArray[np.int8]
    """(B, R, C): their direction codes, with 0 where there is no fish."""
    shark: NDArray[np.int64]
    """(B, 2): the shark's row and column, or -1 before its first bite."""
    shark_direction: NDArray[np.int8]
    """(B,): its direction code, or 0 before its first bite."""
    score: NDArray[np.int64]
    """(B,): the sum of the fish eaten."""
    done: NDArray[np.bool_]
    """(B,): whether the shark has nothing left to bite."""
    prey: NDArray[np.int8]
    """(B, max(R, C, 2) - 1): `prey[i, d - 1]` is the fish `d` cells ahead on board `i`, or 0."""


@dataclass(frozen=True, eq=False, repr=False)
class SharkBatchResult(BatchArrays):
    """The best hunts of B shark games, as read-only arrays. L is the most bites of any."""

    answer: NDArray[np.int64]
    """(B,): the final score, with the points already won."""
    bites: NDArray[np.int64]
    """(B,): the number of cells still to bite."""
    path: NDArray[np.int8]
    """(B, L, 2): those cells, and then -1."""
    eaten: NDArray[np.int8]
    """(B, L): the fish that the shark finds in them, and then 0."""


class SharkBatch(SharkBoards[Core], Batch[Core, SharkGame], PicturedBatch):
    """Many shark games of one size, with no Python object for each.

    Args:
        fish: Shape (B, R, C).
        directions: Shape (B, R, C).
        shark: Shape (B, 2), with (-1, -1) for a board before its first bite.
        shark_direction: Shape (B,), with 0 for such a board.
        score: Shape (B,), or one number for all.
        start: As for `SharkGame`.

    >>> SharkBatch.random(5, seed=1).solve().shape
    (5,)
    """

    _core_type = Core
    _game_type = SharkGame

    def __init__(
        self,
        fish: ArrayLike,
        directions: ArrayLike,
        shark: ArrayLike | None = None,
        shark_direction: ArrayLike | None = None,
        score: ArrayLike = 0,
        *,
        start: tuple[Whole, Whole] = START,
    ) -> None:
        from .position import prepare

        boards = prepare(fish, directions, shark, shark_direction, score, many=True)
        self._hold(Core(boards, start))

    @classmethod
    def random(
        cls,
        count: Whole,
        seed: Whole,
        first: Whole = 0,
        shape: tuple[Whole, Whole] = SHAPE,
        *,
        start: tuple[Whole, Whole] = START,
        threads: Whole | None = None,
    ) -> Self:
        """Boards `first` to `first + count - 1` of `seed`: the same on any machine and release.

        All boards of the shape are equally likely.
        """
        return cls._wrap(Core.random(count, seed, first, threads, shape, start))

    def step(self, distance: ArrayLike | None = None, *, threads: Whole | None = None) -> None:
        """Move each shark `distance` cells ahead: one number for each board, or one for all.

        A board before its first bite takes that bite, and a finished one stays as it is, whatever
        its distance. If all boards are such, no distance is needed.

        Raises:
            MoveError: If any shark has no fish there. It names the board, and no board moves.
        """
        if distance is None:
            return self._core.step(None, threads)
        from .._base.arrays import integers, spread

        given = spread("distance", distance, (len(self),), error=MoveError)
        self._core.step(integers("distance", given, error=MoveError), threads)

    def state(self) -> SharkBatchState:
        """A snapshot of the present positions."""
        return self._core.state()

    def solve(self, *, threads: Whole | None = None, progress: bool = False) -> NDArray[np.int64]:
        """Each game's best final score from its present position.

        Args:
            threads: How many to use; by default, all cores.
            progress: Show a progress bar.
        """
        return self._run(self._core.solve, threads, progress)

    def hunts(self, *, threads: Whole | None = None, progress: bool = False) -> SharkBatchResult:
        """Each game's best hunt from its present position, with the ties of `SharkGame.solve`."""
        return self._run(self._core.hunts, threads, progress)

    def values(self, *, threads: Whole | None = None, progress: bool = False) -> NDArray[np.int64]:
        """The best final score after a move of each distance, shaped as `state().prey`.

        It is -1 where that has no fish, so all through for a board before its first bite.
        """
        return self._run(self._core.values, threads, progress)
