"""One shark game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, cast

from .. import _native
from .._base.arguments import Whole, reader, show, whole_or_none
from .._base.game import Game
from .._native import SearchLimitError, SharkMove
from .._view.hooks import Pictured
from .codes import SharkDirection
from .state import Cell, SharkResult, SharkState

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Self

    from .._view.replay import Replay

_DIRECTIONS = (0, *SharkDirection)


class SharkGame(Game[_native.SharkGame], Pictured):
    """The shark game: Baekjoon 19236, 청소년 상어.

    In a step the shark eats a fish on the line ahead of it and takes its direction; then the other
    fish swim, in number order. The game ends when no fish is ahead. The score is the sum of the
    fish eaten.

    Args:
        fish: Rows of the numbers from 1 to the number of cells, as nested lists or an array.
        directions: Rows of `SharkDirection` codes.
        shark: The shark's cell, if the fish have swum and it is about to choose. Its own cell, and
            any other without a fish, then has fish 0 and direction 0.
        shark_direction: Where it faces.
        score: The points already won: at most the sum of the missing fish.
        start: The cell of the first bite.

    Raises:
        BoardError: If the position is not legal.

    >>> game = SharkGame([[1, 2], [3, 4]], [[7, 1], [1, 1]])
    >>> print(game.step((0, 0)))
    the shark eats fish 1 at (0, 0)
    >>> game.legal_moves()
    [(0, 1)]
    """

    _core_type = _native.SharkGame

    def __init__(
        self,
        fish: ArrayLike,
        directions: ArrayLike,
        shark: ArrayLike | None = None,
        shark_direction: Whole | None = None,
        score: Whole = 0,
        *,
        start: tuple[Whole, Whole] = (0, 0),
    ) -> None:
        from .position import prepared

        board = prepared(fish, directions, shark, shark_direction, score, many=False)[1:]
        self._core = _native.SharkGame(*board, self._spec.check(start=start))

    @classmethod
    def from_state(cls, state: SharkState, *, start: tuple[Whole, Whole] | None = None) -> Self:
        """A game that starts from this position, with its game's `start` unless one is given."""
        if not isinstance(state, SharkState):
            raise TypeError(f"state is {show(type(state))}; it must be a SharkState")
        if start is None:
            start = state._start
        position = state.fish, state.directions, state.shark, state.shark_direction, state.score
        return cls(*position, start=start)

    @classmethod
    def parse(cls, text: str | bytes, *, start: tuple[Whole, Whole] | None = None) -> Self:
        """The game in a text of one board. Anything else raises `ParseError`.

        A `start` that is given here wins over the text's line of rules.
        """
        return cls._read(reader(text), start=start)

    @classmethod
    def parse_all(
        cls, text: str | bytes, *, start: tuple[Whole, Whole] | None = None
    ) -> list[Self]:
        """The games in a text of one or more boards, of any sizes."""
        return cls._parse_all(text, start=start)

    @classmethod
    def random(
        cls,
        seed: Whole,
        index: Whole = 0,
        *,
        shape: tuple[Whole, Whole] = (4, 4),
        start: tuple[Whole, Whole] = (0, 0),
    ) -> Self:
        """Board `index` of `SharkBatch.random` with the same seed and options."""
        return cls._random(seed, index, shape=shape, start=start)

    @property
    def start(self) -> Cell:
        """The cell of the first bite."""
        start: Cell = self._core.rules()["start"]
        return start

    @cached_property
    def fish(self) -> NDArray[np.int8]:
        """The starting fish, read-only: shape (R, C)."""
        return cast("NDArray[np.int8]", self._starting("fish"))

    @cached_property
    def directions(self) -> NDArray[np.int8]:
        """The starting direction codes, read-only: shape (R, C)."""
        return cast("NDArray[np.int8]", self._starting("directions"))

    def legal_moves(self) -> list[Cell]:
        """The cells that the shark can bite next, nearest first. In a new game: `[start]`."""
        return self._core.legal_moves()

    def step(self, cell: Sequence[int] | None = None) -> SharkMove:
        """Bite the fish in `cell`, or with no cell make the best move; then the fish swim.

        Raises:
            MoveError: If that is not a legal move.
        """
        return self._core.step_best() if cell is None else self._core.step(cell)

    def state(self) -> SharkState:
        """A snapshot of the present position."""
        return self._state(self._core.position())

    def _stages(self, cell: Cell) -> list[SharkState]:
        """The positions within a step onto `cell`: after the bite, and after each swim."""
        return list(map(self._state, self._core.stages(cell)))

    def _state(self, position: _native._SharkPosition) -> SharkState:
        fish, codes, shark, score, targets = position
        directions, cols = tuple(_DIRECTIONS[code] for code in codes), self.shape[1]
        rows = [slice(start, start + cols) for start in range(0, len(fish), cols)]
        return SharkState(
            tuple(tuple(fish[row]) for row in rows),
            tuple(directions[row] for row in rows),
            shark[0] if shark else None,
            SharkDirection(shark[1]) if shark else None,
            score,
            tuple(targets),
            self.start,
        )

    def solve(self, max_nodes: Whole | None = None) -> SharkResult:
        """The best hunt from here. The game itself does not move.

        Among equally good hunts it is the one that takes the nearer fish first.

        Raises:
            SearchLimitError: If the search needs to try more than `max_nodes` bites.
        """
        score, bites, is_best = self._core.solve(whole_or_none("max_nodes", max_nodes))
        result = SharkResult(score, tuple(c for c, _ in bites), tuple(fish for _, fish in bites))
        if is_best:
            return result
        error = SearchLimitError(
            f"the search ran past max_nodes={max_nodes}; the best hunt so far scores {score}"
        )
        error.best = result
        raise error

    def values(self) -> dict[Cell, int]:
        """The best final score after each legal move, nearest first."""
        return dict(self._core.values())

    def replay(self, max_nodes: Whole | None = None) -> Replay:
        """A player of the best hunt from here. The game itself does not move.

        Each other choice on the way gets a search of `max_nodes` bites, or by default 200,000.
        If that is too few, the player shows the best total found, as in `120+`.

        Raises:
            SearchLimitError: If the search for the best hunt runs past `max_nodes`.
        """
        replay: Replay = self._spec.record(self, max_nodes).to_replay()
        return replay

    def _write_trace(self, write: Callable[[bytes], object], max_nodes: int | None) -> None:
        write(self._core.trace(self.solve(max_nodes).path).encode())

    def __repr__(self) -> str:
        return f"<SharkGame {self.state()._describe()}{self._unusual_rules()}>"

    def __str__(self) -> str:
        return str(self.state())
