"""Many stack games."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, SupportsFloat

from .._base.batch import Batch
from .._base.batch_arrays import BatchArrays
from .._base.types import Whole
from .._native import StackBatch as Core
from .._view.hooks import PicturedBatch
from .boards import COLOR_SHARE, GOAL, MAX_TURNS, PIECES, SHAPE, StackBoards
from .game import StackGame

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Self


@dataclass(frozen=True, eq=False, repr=False)
class StackBatchState(BatchArrays):
    """The positions of B stack games of K pieces, as read-only arrays."""

    pieces: NDArray[np.int32]
    """(B, K, 3): each piece's row, column and direction."""
    heights: NDArray[np.int32]
    """(B, K): the number of pieces under each piece."""
    turn: NDArray[np.int64]
    """(B,): the turns begun."""
    done: NDArray[np.bool_]
    """(B,): whether the game has finished."""
    next_piece: NDArray[np.int32]
    """(B,): the number of the piece to move, or 0 once the game has finished."""


class StackBatch(StackBoards[Core], Batch[Core, StackGame], PicturedBatch):
    """Many stack games of one size, with no Python object for each.

    Args:
        colors: Shape (B, R, C).
        pieces: Shape (B, K, 3).
        heights: Shape (B, K), if pieces share cells.
        next_piece: Shape (B,), or one number for all.
        goal, bottom_only: As for `StackGame`.

    >>> StackBatch.random(5, seed=1, shape=(4, 4), pieces=6).solve().shape
    (5,)
    """

    _core_type = Core
    _game_type = StackGame

    def __init__(
        self,
        colors: ArrayLike,
        pieces: ArrayLike,
        heights: ArrayLike | None = None,
        *,
        next_piece: ArrayLike = 1,
        goal: Whole = GOAL,
        bottom_only: bool = False,
    ) -> None:
        from .position import prepare

        boards = prepare(colors, pieces, heights, next_piece, many=True)
        self._hold(Core(boards, goal, bottom_only))

    @classmethod
    def random(
        cls,
        count: Whole,
        seed: Whole,
        first: Whole = 0,
        shape: tuple[Whole, Whole] = SHAPE,
        pieces: Whole = PIECES,
        red: SupportsFloat = COLOR_SHARE,
        blue: SupportsFloat = COLOR_SHARE,
        *,
        goal: Whole = GOAL,
        bottom_only: bool = False,
        threads: Whole | None = None,
    ) -> Self:
        """Boards `first` to `first + count - 1` of `seed`: the same on any machine and release.

        Each cell is red or blue with the given chances. Pieces start on different cells of any
        colour, and face any way.
        """
        options = shape, pieces, red, blue, goal, bottom_only
        return cls._wrap(Core.random(count, seed, first, threads, *options))

    def step(self, *, threads: Whole | None = None) -> None:
        """Play a turn on every board, or the rest of one. Finished boards stay as they are."""
        self._core.step(threads)

    def state(self) -> StackBatchState:
        """A snapshot of the present positions."""
        return self._core.state()

    def solve(
        self,
        *,
        threads: Whole | None = None,
        progress: bool = False,
        max_turns: Whole | None = MAX_TURNS,
    ) -> NDArray[np.int64]:
        """Each game's finishing turn from its present position, or -1.

        Args:
            threads: How many to use; by default, all cores.
            progress: Show a progress bar.
            max_turns: The last turn that counts. With `None`, -1 means proved endless.
        """
        return self._run(partial(self._core.solve, max_turns), threads, progress)

    def cycle(
        self, *, threads: Whole | None = None, progress: bool = False
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Each game's `StackGame.cycle`, as `(start, period)`. Both are -1 where it finishes.

        Raises:
            OverflowError: If a period does not fit in int64. It names the board.
        """
        return self._run(self._core.cycle, threads, progress)
