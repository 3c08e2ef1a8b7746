"""Many stack games."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

from .. import _native
from .._base.arguments import whole_or_none
from .._base.batch import Batch, BatchState, read_only
from .._view.hooks import PicturedBatch
from .codes import StackDirection
from .game import StackGame

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Self


@dataclass(frozen=True, eq=False, repr=False)
class StackBatchState(BatchState):
    """The positions of B stack games of K pieces, as read-only arrays."""

    pieces: NDArray[np.int32]
    """(B, K, 3): each piece's row, column and direction."""
    heights: NDArray[np.int32]
    """(B, K): the number of pieces under each piece."""
    turn: NDArray[np.int64]
    """(B,): the turns begun."""
    done: NDArray[np.bool_]
    """(B,): whether the game has finished."""


class StackBatch(Batch[_native.StackBatch, StackGame], PicturedBatch):
    """Many stack games of one size, with no Python object for each.

    Args:
        colors: Shape (B, R, C).
        pieces: Shape (B, K, 3).
        goal, bottom_only: As for `StackGame`.

    >>> StackBatch.random(5, seed=1, shape=(4, 4), pieces=6).solve().shape
    (5,)
    """

    _core_type = _native.StackBatch

    def __init__(
        self, colors: ArrayLike, pieces: ArrayLike, *, goal: int = 4, bottom_only: bool = False
    ) -> None:
        from .._base.arrays import chunks, count_boards, shaped

        grids = shaped("colors", colors, "boards, rows, cols")
        placed = shaped("pieces", pieces, "boards, pieces, 3", StackDirection)
        size = count_boards(colors=grids, pieces=placed), grids.shape[1:], placed.shape[1]
        rules = self._spec.check(goal=goal, bottom_only=bottom_only)
        self._hold(_native.StackBatch(*size, chunks(colors=grids, pieces=placed), rules))

    @classmethod
    def parse(cls, text: str | bytes, *, goal: int = 4, bottom_only: bool = False) -> Self:
        """The boards in a text, which must all have one shape and number of pieces."""
        return cls._parse(text, goal=goal, bottom_only=bottom_only)

    @classmethod
    def random(
        cls,
        count: int,
        seed: int,
        first: int = 0,
        shape: tuple[int, int] = (12, 12),
        pieces: int = 10,
        red: float = 1 / 3,
        blue: float = 1 / 3,
        *,
        goal: int = 4,
        bottom_only: bool = False,
        threads: int | None = None,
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
    def colors(self) -> NDArray[np.uint8]:
        """The boards' colours, read-only: shape (B, R, C)."""
        return self._colors

    @property
    def pieces(self) -> NDArray[np.int32]:
        """The starting pieces, read-only: shape (B, K, 3)."""
        return self._pieces

    @cached_property
    def _colors(self) -> NDArray[np.uint8]:
        return read_only(self._core.colors().reshape(-1, *self.shape))

    @cached_property
    def _pieces(self) -> NDArray[np.int32]:
        places = self._core.pieces(False).reshape(-1, self._core.pieces_each(), 4)
        return read_only(places[..., :3].copy())

    def step(self, *, threads: int | None = None) -> None:
        """Play a turn on every board. Finished boards stay as they are."""
        with self._stepping:
            self._core = self._core.stepped(whole_or_none("threads", threads))

    def state(self) -> StackBatchState:
        """A snapshot of the present positions."""
        core = self._core
        places = core.pieces(True).reshape(-1, core.pieces_each(), 4)
        turn, done = core.turns().reshape(-1, 2).T
        return StackBatchState(places[..., :3], places[..., 3], turn, done.astype(bool))

    def solve(
        self, threads: int | None = None, progress: bool = False, *, max_turns: int | None = 1000
    ) -> NDArray[np.int64]:
        """Each game's finishing turn from its present position, or -1.

        Args:
            threads: How many to use; by default, all cores.
            progress: Show a progress bar.
            max_turns: The last turn that counts. With `None`, -1 means proved endless.
        """
        solve = partial(self._core.solve, whole_or_none("max_turns", max_turns))
        return self._solve(solve, threads, progress)

    def __repr__(self) -> str:
        size = "{}x{} with {} pieces".format(*self.shape, self._core.pieces_each())
        return f"<StackBatch of {len(self):,} boards, {size}>"
