"""Many stack games."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, SupportsFloat, cast

from .. import _native
from .._base.arguments import Whole, whole_or_none
from .._base.batch import Batch, BatchArrays
from .._view.hooks import PicturedBatch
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
    next_piece: NDArray[np.int32] = field(default=cast(Any, None))
    """(B,): the number of the piece to move, or 0 once the game has finished."""

    def __post_init__(self) -> None:
        if self.next_piece is None:
            # As in a pickle of version 1, when every board of a batch stood between two turns.
            object.__setattr__(self, "next_piece", (~self.done).astype("int32"))
        super().__post_init__()


class StackBatch(Batch[_native.StackBatch, StackGame], PicturedBatch):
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

    _core_type = _native.StackBatch

    def __init__(
        self,
        colors: ArrayLike,
        pieces: ArrayLike,
        heights: ArrayLike | None = None,
        *,
        next_piece: ArrayLike = 1,
        goal: Whole = 4,
        bottom_only: bool = False,
    ) -> None:
        from .position import prepared

        boards = prepared(colors, pieces, heights, next_piece, many=True)
        self._hold(
            _native.StackBatch(*boards, self._spec.check(goal=goal, bottom_only=bottom_only))
        )

    @classmethod
    def parse(
        cls, text: str | bytes, *, goal: Whole | None = None, bottom_only: bool | None = None
    ) -> Self:
        """The boards in a text, which must all have one shape and number of pieces.

        A rule that is given here wins over the text's line of rules.
        """
        return cls._parse(text, goal=goal, bottom_only=bottom_only)

    @classmethod
    def random(
        cls,
        count: Whole,
        seed: Whole,
        first: Whole = 0,
        shape: tuple[Whole, Whole] = (12, 12),
        pieces: Whole = 10,
        red: SupportsFloat = 1 / 3,
        blue: SupportsFloat = 1 / 3,
        *,
        goal: Whole = 4,
        bottom_only: bool = False,
        threads: Whole | None = None,
    ) -> Self:
        """Boards `first` to `first + count - 1` of `seed`: the same on any machine and release.

        Each cell is red or blue with the given chances. Pieces start on different cells of any
        colour, and face any way.
        """
        recipe = {"shape": shape, "pieces": pieces, "red": red, "blue": blue}
        return cls._random(
            count, seed, first, threads, **recipe, goal=goal, bottom_only=bottom_only
        )

    @property
    def goal(self) -> int:
        """The height of the stack that finishes a game."""
        return int(self._core.rules()["goal"])

    @property
    def bottom_only(self) -> bool:
        """Whether only a piece at the bottom of its stack moves."""
        return bool(self._core.rules()["bottom_only"])

    @property
    def colors(self) -> NDArray[np.int8]:
        """The boards' colours, read-only: shape (B, R, C)."""
        return self._starting("colors")

    @property
    def pieces(self) -> NDArray[np.int32]:
        """The starting pieces, read-only: shape (B, K, 3)."""
        return self._starting("pieces")

    def step(self, *, threads: Whole | None = None) -> None:
        """Play a turn on every board, or the rest of one. Finished boards stay as they are."""
        self._core.step(whole_or_none("threads", threads))

    def state(self) -> StackBatchState:
        """A snapshot of the present positions."""
        return StackBatchState(*self._core.state())

    def solve(
        self,
        *,
        threads: Whole | None = None,
        progress: bool = False,
        max_turns: Whole | None = 1000,
    ) -> NDArray[np.int64]:
        """Each game's finishing turn from its present position, or -1.

        Args:
            threads: How many to use; by default, all cores.
            progress: Show a progress bar.
            max_turns: The last turn that counts. With `None`, -1 means proved endless.
        """
        solve = partial(self._core.solve, whole_or_none("max_turns", max_turns))
        return self._run(solve, threads, progress)

    def cycle(
        self, *, threads: Whole | None = None, progress: bool = False
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Each game's `StackGame.cycle`, as `(start, period)`. Both are -1 where it finishes.

        Raises:
            OverflowError: If a period does not fit in int64. It names the board.
        """
        return self._run(self._core.cycle, threads, progress)

    def __repr__(self) -> str:
        size = "{}x{} with {} pieces".format(*self.shape, self._core.pieces_each())
        return f"<StackBatch of {len(self):,} boards, {size}{self._unusual_rules()}>"
