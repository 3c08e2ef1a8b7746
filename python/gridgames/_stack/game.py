"""One stack game."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, SupportsFloat

from .._base.game import Game
from .._base.records import name_fields
from .._base.types import Cell, Whole
from .._native import StackGame as Core
from .._native import StackMove, StackMoves, show
from .._view.hooks import Pictured
from .boards import COLOR_SHARE, GOAL, MAX_TURNS, PIECES, SHAPE, StackBoards
from .state import StackResult, StackState

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Self

    from .._view.replay import Replay

Sequence.register(StackMoves)
name_fields(
    StackMove,
    piece=int,
    source=Cell,
    target=Cell,
    direction=int,
    carried=tuple[int, ...],
    bounced=bool,
    flipped=bool,
    finished=bool,
)


class StackGame(StackBoards[Core], Game[Core], Pictured):
    """The stack game: Baekjoon 17837, 새로운 게임 2.

    In a turn the pieces move one cell each, in number order, carrying the pieces above them. A red
    cell turns the moving group over; at a blue cell or the edge the piece reverses and tries once
    more. The game finishes the moment a cell holds `goal` pieces or more.

    Args:
        colors: Rows of `Color` codes, as nested lists or an array.
        pieces: A `(row, col, direction)` for each piece, with cells counted from 0.
        heights: The number of pieces under each piece. Without it, no two may share a cell.
        next_piece: The piece to move. A turn that is in progress counts as turn 1.
        goal: The height of the stack that finishes the game.
        bottom_only: Only a piece at the bottom of its stack moves (problem 17780).

    Raises:
        BoardError: If the position is not legal, or has already finished.

    >>> game = gg.StackGame([[0, 1, 0]], [(0, 0, 1), (0, 2, 2)], goal=2)
    >>> print(game.step_piece())
    piece 1 moves right onto red (0, 1)
    >>> game.solve().answer
    1
    """

    _core_type = Core
    _package = StackState._package

    def __init__(
        self,
        colors: ArrayLike,
        pieces: ArrayLike,
        heights: ArrayLike | None = None,
        next_piece: Whole | None = 1,
        *,
        goal: Whole = GOAL,
        bottom_only: bool = False,
    ) -> None:
        from .position import prepare

        board = prepare(colors, pieces, heights, next_piece, many=False)
        self._hold(Core(board, goal, bottom_only))

    @classmethod
    def from_state(
        cls, state: StackState, *, goal: Whole | None = None, bottom_only: bool | None = None
    ) -> Self:
        """A game that starts from this position, with its game's rules unless others are given.

        Turns count from the position, so its next turn is turn 1.

        >>> game = gg.StackGame.random(seed=9, shape=(4, 4), pieces=6)
        >>> moves = game.step()
        >>> game.solve().answer, gg.StackGame.from_state(game.state()).solve().answer
        (14, 13)
        """
        if not isinstance(state, StackState):
            raise TypeError(f"state is {show(type(state))}; it must be a StackState")
        if goal is None:
            goal = state._goal
        if bottom_only is None:
            bottom_only = state._bottom_only
        position = state.colors, state.pieces, state.heights, state.next_piece
        return cls(*position, goal=goal, bottom_only=bottom_only)

    @classmethod
    def parse_all(
        cls, text: str | bytes, *, goal: Whole | None = None, bottom_only: bool | None = None
    ) -> list[Self]:
        r"""The games in a text of one or more boards, of any sizes.

        >>> games = gg.StackGame.parse_all("1x2 1  0 1  1 1 1\n1x3 1  0 1 2  1 2 2")
        >>> [game.shape for game in games]
        [(1, 2), (1, 3)]
        """
        return [cls._wrap(core) for core in Core.parse_all(text, goal, bottom_only)]

    @classmethod
    def random(
        cls,
        seed: Whole,
        index: Whole = 0,
        *,
        shape: tuple[Whole, Whole] = SHAPE,
        pieces: Whole = PIECES,
        red: SupportsFloat = COLOR_SHARE,
        blue: SupportsFloat = COLOR_SHARE,
        goal: Whole = GOAL,
        bottom_only: bool = False,
    ) -> Self:
        """Board `index` of `StackBatch.random` with the same seed and options.

        >>> gg.StackGame.random(seed=9, shape=(4, 4), pieces=6)
        <StackGame 4x4, 6 pieces, piece 1 to move, turn 0>
        """
        core = Core.random(seed, index, shape, pieces, red, blue, goal, bottom_only)
        return cls._wrap(core)

    @property
    def turn(self) -> int:
        """How many turns have started: 0 at first, unless the game starts within a turn."""
        return self._core.turn

    def step(self) -> StackMoves:
        """Play the rest of the turn, and return its moves. If finished, raise `MoveError`.

        >>> game = gg.StackGame([[0, 0, 1, 0]], [(0, 0, 1), (0, 3, 2)], goal=2)
        >>> print(game.step())
        piece 1 moves right onto white (0, 1)
        piece 2 moves left onto red (0, 2)
        """
        return self._core.step()

    def step_piece(self) -> StackMove:
        """Play one piece, and return its move. If finished, raise `MoveError`.

        >>> game = gg.StackGame([[0, 0, 1, 0]], [(0, 0, 1), (0, 3, 2)], goal=2)
        >>> move = game.step_piece()
        >>> move.piece, move.source, move.target
        (1, (0, 0), (0, 1))
        """
        return self._core.step_piece()

    def state(self) -> StackState:
        """A snapshot of the present position.

        >>> game = gg.StackGame([[0, 0, 1, 0]], [(0, 0, 1), (0, 3, 2)], goal=2)
        >>> game.state().stacks
        {(0, 0): (1,), (0, 3): (2,)}
        """
        return self._core.state(self._colors)

    def solve(self, max_turns: Whole | None = MAX_TURNS) -> StackResult:
        """How the game ends from here, by turn `max_turns`. The game itself does not move.

        With `max_turns=None` this returns only when the game finishes or is proved endless.

        >>> game = gg.StackGame.random(seed=9, shape=(4, 4), pieces=6)
        >>> game.solve()
        StackResult(answer=14, outcome=Outcome.FINISHED)
        >>> game.solve(max_turns=10)
        StackResult(answer=-1, outcome=Outcome.UNFINISHED)
        """
        return self._core.solve(max_turns, self._colors)

    def cycle(self) -> tuple[int, int] | None:
        """`(start, period)`: the position after turn `start` comes back `period` turns later.

        Both are as small as possible, and turns count from the game's start. It is `None` if the
        game finishes.

        >>> gg.StackGame([[0, 0, 0]], [(0, 0, 1)]).cycle()
        (1, 4)
        """
        cycle = self._core.cycle()
        return None if cycle is None else (cycle[0], math.lcm(*cycle[1]))

    def replay(self, max_turns: Whole | None = MAX_TURNS, *, count_from: Whole = 0) -> Replay:
        """A player of the moves from here on. The game itself does not move.

        It stops when the game finishes, when a position repeats, or after turn `max_turns`.
        With `count_from=1` it numbers rows and columns as the judge's input does.

        Raises:
            ValueError: If the game has over 24 rows or columns, 100 pieces or 50,000 moves.

        >>> game = gg.StackGame([[0, 0, 1, 0]], [(0, 0, 1), (0, 3, 2)], goal=2)
        >>> game.replay().save("game.html")
        """
        return self._record(max_turns=max_turns, count_from=count_from).to_replay()

    @cached_property
    def _colors(self) -> bytes:
        """Shared by all the game's states."""
        return self._core.colors()
