"""Many stack games."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, SupportsFloat

from .._base.batch import Axes, Batch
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
    """The positions of B stack games of K pieces, as read-only arrays.

    Attributes:
        pieces: Shape (B, K, 3): each piece's row, column and direction.
        heights: Shape (B, K): the number of pieces under each piece.
        turn: Shape (B,): the turns begun.
        done: Shape (B,): whether the game has finished.
        next_piece: Shape (B,): the number of the piece to move, or 0 once the game has finished.
    """

    pieces: NDArray[np.int32]
    heights: NDArray[np.int32]
    turn: NDArray[np.int64]
    done: NDArray[np.bool_]
    next_piece: NDArray[np.int32]


@dataclass(frozen=True, eq=False, repr=False)
class StackTally(BatchArrays):
    """What happens in B stack games, as read-only arrays of shape (B,).

    Attributes:
        answer: The finishing turn, or -1.
        moves: The moves that changed cell.
        bounces: The moves in which a piece reversed, whether or not it then changed cell.
        flips: The moves that landed on red.
        carried: The pieces that were carried, summed over the moves.
        tallest: The most pieces on one cell, the present position included.
    """

    answer: NDArray[np.int64]
    moves: NDArray[np.int64]
    bounces: NDArray[np.int64]
    flips: NDArray[np.int64]
    carried: NDArray[np.int64]
    tallest: NDArray[np.int64]


class StackBatch(StackBoards[Core], Batch[Core, StackGame], PicturedBatch):
    """Many stack games of one size, with no Python object for each.

    An array for only one board, with or without the axis B, is used for every board.

    Args:
        colors: Shape (B, R, C).
        pieces: Shape (B, K, 3).
        heights: Shape (B, K), if pieces share cells.
        next_piece: Shape (B,).
        turn: Shape (B,): the turns begun. Answers and `max_turns` count them too.
        done: Shape (B,): true exactly where a stack has reached the goal.
        goal, bottom_only: As for `StackGame`.

    >>> gg.StackBatch.random(5, seed=1, shape=(4, 4), pieces=6).solve().shape
    (5,)
    """

    _core_type = Core
    _game_type = StackGame
    _AXES: ClassVar[Axes] = {
        "colors": ("rows", "cols"),
        "pieces": ("pieces", "3"),
        "heights": ("pieces",),
        "next_piece": (),
        "turn": (),
        "done": (),
    }

    def __init__(
        self,
        colors: ArrayLike,
        pieces: ArrayLike,
        heights: ArrayLike | None = None,
        *,
        next_piece: ArrayLike = 1,
        turn: ArrayLike = 0,
        done: ArrayLike = False,
        goal: Whole = GOAL,
        bottom_only: bool = False,
    ) -> None:
        from .position import prepare

        boards = prepare(colors, pieces, heights, next_piece, turn, done, many=True)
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

        >>> gg.StackBatch.random(1000, seed=1, shape=(6, 6), pieces=8, blue=0.1)
        <StackBatch of 1,000 boards, 6x6 with 8 pieces>
        """
        options = shape, pieces, red, blue, goal, bottom_only
        return cls._wrap(Core.random(count, seed, first, threads, *options))

    def step(self, *, turns: Whole = 1, threads: Whole | None = None) -> None:
        """Play `turns` turns on every board. Finished boards stay as they are.

        The rest of a turn in progress counts as one.

        >>> batch = gg.StackBatch.random(4, seed=1, shape=(4, 4), pieces=6)
        >>> batch.step(turns=20)
        >>> batch.state().turn.tolist()
        [20, 20, 11, 3]
        """
        self._core.step(turns, threads)

    def state(self) -> StackBatchState:
        """A snapshot of the present positions.

        >>> batch = gg.StackBatch.random(4, seed=1, shape=(4, 4), pieces=6)
        >>> batch.step(turns=20)
        >>> batch.state().done.tolist()
        [False, False, True, True]
        """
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

        >>> batch = gg.StackBatch.random(4, seed=1, shape=(4, 4), pieces=6)
        >>> batch.solve().tolist()
        [-1, -1, 11, 3]
        """
        return self._run(partial(self._core.solve, max_turns), threads, progress)

    def tally(
        self, *, max_turns: Whole = MAX_TURNS, threads: Whole | None = None, progress: bool = False
    ) -> StackTally:
        """Count what happens on each board, from here to its finish or the end of turn `max_turns`.

        The batch itself does not move. Every move is played, so `max_turns` cannot be `None`.

        >>> batch = gg.StackBatch([[[0, 1]]], [[(0, 0, 1)]])
        >>> tally = batch.tally(max_turns=5)
        >>> print(tally.answer, tally.moves, tally.bounces, tally.flips)
        [-1] [5] [4] [3]
        """
        return self._run(partial(self._core.tally, max_turns), threads, progress)

    def cycle(
        self, *, threads: Whole | None = None, progress: bool = False
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Each game's `StackGame.cycle`, as `(start, period)`. Both are -1 where it finishes.

        Raises:
            OverflowError: If a period does not fit in int64. It names the board.

        >>> batch = gg.StackBatch.random(4, seed=1, shape=(4, 4), pieces=6)
        >>> start, period = batch.cycle()
        >>> period.tolist()
        [4, 12, -1, -1]
        """
        return self._run(self._core.cycle, threads, progress)

    def _positions(self) -> dict[str, Any]:
        return {"colors": self.colors} | vars(self.state())

    def _arguments(self) -> dict[str, Any]:
        arguments = super()._arguments()
        if not arguments["heights"].any():
            # Then any number of pieces can take the place of these.
            del arguments["heights"]
        return arguments

    def _moved_to(self, present: StackBatch) -> Core:
        return self._core.moved_to(present._core)
