"""Many shark games."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from .._base.batch import Axes, Batch
from .._base.batch_arrays import BatchArrays
from .._base.types import Whole
from .._native import BoardError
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
    """The positions of B shark games, as read-only arrays.

    Attributes:
        fish: Shape (B, R, C): the fish numbers, with 0 where there is no fish.
        directions: Shape (B, R, C): their direction codes, with 0 where there is no fish.
        shark: Shape (B, 2): the shark's row and column, or -1 before its first bite.
        shark_direction: Shape (B,): its direction code, or 0 before its first bite.
        score: Shape (B,): the sum of the fish eaten.
        done: Shape (B,): whether the shark has nothing left to bite.
        prey: Shape (B, max(R, C, 2) - 1): `prey[i, d - 1]` is the fish `d` cells ahead on board
            `i`, or 0.
    """

    fish: NDArray[np.int8]
    directions: NDArray[np.int8]
    shark: NDArray[np.int64]
    shark_direction: NDArray[np.int8]
    score: NDArray[np.int64]
    done: NDArray[np.bool_]
    prey: NDArray[np.int8]


@dataclass(frozen=True, eq=False, repr=False)
class SharkBatchResult(BatchArrays):
    """The best hunts of B shark games, as read-only arrays. L is the most bites of any.

    Attributes:
        answer: Shape (B,): the final score, with the points already won.
        bites: Shape (B,): the number of cells still to bite.
        path: Shape (B, L, 2): those cells, and then -1.
        eaten: Shape (B, L): the fish that the shark finds in them, and then 0.
    """

    answer: NDArray[np.int64]
    bites: NDArray[np.int64]
    path: NDArray[np.int8]
    eaten: NDArray[np.int8]


class SharkBatch(SharkBoards[Core], Batch[Core, SharkGame], PicturedBatch):
    """Many shark games of one size, with no Python object for each.

    An array for only one board, with or without the axis B, is used for every board.

    Args:
        fish: Shape (B, R, C).
        directions: Shape (B, R, C).
        shark: Shape (B, 2), with (-1, -1) for a board before its first bite.
        shark_direction: Shape (B,), with 0 for such a board.
        score: Shape (B,).
        start: As for `SharkGame`.

    >>> gg.SharkBatch.random(5, seed=1).solve().shape
    (5,)
    """

    _core_type = Core
    _game_type = SharkGame
    _AXES: ClassVar[Axes] = {
        "fish": ("rows", "cols"),
        "directions": ("rows", "cols"),
        "shark": ("2",),
        "shark_direction": (),
        "score": (),
    }
    _HISTORY_AXES: ClassVar[Axes] = {"path": ("cells",)}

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

        >>> gg.SharkBatch.random(1000, seed=1, shape=(5, 5))
        <SharkBatch of 1,000 boards, 5x5>
        """
        return cls._wrap(Core.random(count, seed, first, threads, shape, start))

    def step(self, distance: ArrayLike | None = None, *, threads: Whole | None = None) -> None:
        """Move each shark `distance` cells ahead: one number for each board, or one for all.

        A board before its first bite takes that bite, and a finished one stays as it is, whatever
        its distance. If all boards are such, no distance is needed.

        Raises:
            MoveError: If any shark has no fish there. It names the board, and no board moves.

        >>> batch = gg.SharkBatch.random(3, seed=1)
        >>> batch.step()
        >>> batch.step(batch.state().prey.argmax(axis=1) + 1)  # Each bites its largest fish.
        >>> batch.state().score.tolist()
        [4, 16, 24]
        """
        if distance is None:
            return self._core.step(None, threads)
        from .._base.arrays import one_each

        self._core.step(one_each("distance", distance, len(self)), threads)

    def state(self) -> SharkBatchState:
        """A snapshot of the present positions.

        >>> batch = gg.SharkBatch.random(3, seed=1)
        >>> batch.step()
        >>> batch.state().prey.tolist()
        [[0, 0, 0], [0, 0, 0], [4, 15, 16]]
        """
        return self._core.state()

    def solve(
        self,
        *,
        threads: Whole | None = None,
        progress: bool = False,
        max_tree_size: Whole | None = None,
    ) -> NDArray[np.int64]:
        """Each game's best final score from its present position.

        Args:
            threads: How many to use; by default, all cores.
            progress: Show a progress bar.
            max_tree_size: Answer -1 where `tree_size` is larger, so that no board takes long.

        >>> gg.SharkBatch.random(3, seed=1).solve(max_tree_size=10).tolist()
        [4, 16, -1]
        """
        return self._run(partial(self._core.solve, max_tree_size), threads, progress)

    def tree_size(
        self,
        *,
        max_tree_size: Whole | None = None,
        threads: Whole | None = None,
        progress: bool = False,
    ) -> NDArray[np.int64]:
        """The bites in each game's whole search tree from its present position, with no pruning.

        It is -1 where there are more than `max_tree_size`.

        >>> gg.SharkBatch.random(3, seed=1).tree_size().tolist()
        [1, 1, 17]
        """
        return self._run(partial(self._core.tree_size, max_tree_size), threads, progress)

    def hunts(self, *, threads: Whole | None = None, progress: bool = False) -> SharkBatchResult:
        """Each game's best hunt from its present position, with the ties of `SharkGame.solve`.

        >>> batch = gg.SharkBatch.random(3, seed=1)
        >>> batch.hunts().eaten[2].tolist()
        [8, 15, 5, 16, 10, 1, 14]
        """
        return self._run(self._core.hunts, threads, progress)

    def values(self, *, threads: Whole | None = None, progress: bool = False) -> NDArray[np.int64]:
        """The best final score after a move of each distance, shaped as `state().prey`.

        It is -1 where there is no fish. Before a board's first bite, all its values are -1.

        >>> batch = gg.SharkBatch.random(3, seed=1)
        >>> batch.step()
        >>> batch.values().tolist()
        [[-1, -1, -1], [-1, -1, -1], [12, 69, 24]]
        """
        return self._run(self._core.values, threads, progress)

    def _positions(self) -> dict[str, Any]:
        state = self.state()
        return {name: getattr(state, name) for name in self._AXES}

    def _history(self) -> dict[str, Any]:
        """The cells bitten since the start, counted row by row from 0, and then -1."""
        return {"path": self._core.paths() - 1}

    def _moved_to(self, present: SharkBatch, path: NDArray[Any]) -> Core:
        from .._base.arrays import integers

        cells = integers("path", path)
        if ((cells < -1) | (cells >= path.shape[1])).any():
            raise BoardError("path holds a cell that is not on the board")
        return self._core.moved_to(present._core, (cells + 1).astype("uint8").tobytes())
