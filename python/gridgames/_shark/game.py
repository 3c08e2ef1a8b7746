"""One shark game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._base.game import Game
from .._base.records import name_fields
from .._base.types import Cell, Whole
from .._native import SharkGame as Core
from .._native import SharkMove, Swim, show
from .._view.hooks import Pictured
from .boards import SHAPE, START, SharkBoards
from .state import SharkResult, SharkState

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Self

    from .._view.replay import Replay

name_fields(Swim, fish=int, source=Cell, target=Cell, direction=int, turns=int, swapped=int | None)
name_fields(SharkMove, cell=Cell, fish=int, swims=tuple[Swim, ...])


class SharkGame(SharkBoards[Core], Game[Core], Pictured):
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

    >>> game = gg.SharkGame([[1, 2], [3, 4]], [[7, 1], [1, 1]])
    >>> print(game.step((0, 0)))
    the shark eats fish 1 at (0, 0)
    >>> game.legal_moves()
    [(0, 1)]
    """

    _core_type = Core
    _package = SharkState._package

    def __init__(
        self,
        fish: ArrayLike,
        directions: ArrayLike,
        shark: ArrayLike | None = None,
        shark_direction: Whole | None = None,
        score: Whole = 0,
        *,
        start: tuple[Whole, Whole] = START,
    ) -> None:
        from .position import prepare

        board = prepare(fish, directions, shark, shark_direction, score, many=False)
        self._hold(Core(board, start))

    @classmethod
    def from_state(cls, state: SharkState, *, start: tuple[Whole, Whole] | None = None) -> Self:
        """A game that starts from this position, with its game's `start` unless one is given.

        >>> game = gg.SharkGame.random(seed=1, index=2)
        >>> move = game.step()
        >>> gg.SharkGame.from_state(game.state()).state() == game.state()
        True
        """
        if not isinstance(state, SharkState):
            raise TypeError(f"state is {show(type(state))}; it must be a SharkState")
        if start is None:
            start = state._start
        position = state.fish, state.directions, state.shark, state.shark_direction, state.score
        return cls(*position, start=start)

    @classmethod
    def parse_all(
        cls, text: str | bytes, *, start: tuple[Whole, Whole] | None = None
    ) -> list[Self]:
        r"""The games in a text of one or more boards, of any sizes.

        >>> games = gg.SharkGame.parse_all("1x2  1 7  2 7\n1x3  1 7  2 7  3 7")
        >>> [game.solve().answer for game in games]
        [3, 6]
        """
        return [cls._wrap(core) for core in Core.parse_all(text, start)]

    @classmethod
    def random(
        cls,
        seed: Whole,
        index: Whole = 0,
        *,
        shape: tuple[Whole, Whole] = SHAPE,
        start: tuple[Whole, Whole] = START,
    ) -> Self:
        """Board `index` of `SharkBatch.random` with the same seed and options.

        >>> gg.SharkGame.random(seed=1, shape=(2, 3)).fish.tolist()
        [[4, 6, 2], [5, 1, 3]]
        """
        return cls._wrap(Core.random(seed, index, shape, start))

    def legal_moves(self) -> list[Cell]:
        """The cells that the shark can bite next, nearest first. In a new game: `[start]`.

        >>> game = gg.SharkGame.random(seed=1, index=2)
        >>> game.legal_moves()
        [(0, 0)]
        >>> move = game.step()
        >>> game.legal_moves()
        [(1, 0), (2, 0), (3, 0)]
        """
        return self._core.legal_moves()

    def step(self, cell: Sequence[int] | None = None) -> SharkMove:
        """Bite the fish in `cell`, or with no cell make the best move; then the fish swim.

        Raises:
            MoveError: If that is not a legal move.

        >>> game = gg.SharkGame.random(seed=1, index=2)
        >>> print(game.step((0, 0)))
        the shark eats fish 8 at (0, 0)
        >>> print(game.step())
        the shark eats fish 15 at (2, 0)
        """
        return self._core.step_best() if cell is None else self._core.step(cell)

    def state(self) -> SharkState:
        """A snapshot of the present position.

        >>> game = gg.SharkGame.random(seed=1, index=2)
        >>> move = game.step()
        >>> game.state().shark, game.state().score
        ((0, 0), 8)
        """
        return self._core.state()

    def solve(self, max_nodes: Whole | None = None) -> SharkResult:
        """The best hunt from here. The game itself does not move.

        Among equally good hunts it is the one that takes the nearer fish first.

        Raises:
            SearchLimitError: If the search needs to try more than `max_nodes` bites.

        >>> gg.SharkGame([[1, 2], [3, 4]], [[7, 1], [1, 1]]).solve()
        SharkResult(answer=5, path=((0, 0), (0, 1)), eaten=(1, 4))
        """
        return self._core.solve(max_nodes)

    def values(self) -> dict[Cell, int]:
        """The best final score after each legal move, nearest first.

        >>> game = gg.SharkGame.random(seed=1, index=2)
        >>> move = game.step()
        >>> game.values()
        {(1, 0): 12, (2, 0): 69, (3, 0): 24}
        """
        return self._core.values()

    def replay(
        self, max_nodes: Whole | None = None, *, bites: Sequence[Sequence[int]] = ()
    ) -> Replay:
        """A player of the best hunt from here. The game itself does not move.

        With `bites`, the shark bites those cells first, and then hunts as well as it can.

        Each other choice on the way gets a search of `max_nodes` bites, or by default 200,000.
        If that is too few, the player shows the best total found, as in `120+`.

        Raises:
            MoveError: If one of the `bites` is not a legal move.
            SearchLimitError: If the search for the best hunt runs past `max_nodes`.

        >>> gg.SharkGame.random(seed=1, index=2).replay().save("hunt.html")
        """
        return self._record(max_nodes=max_nodes, bites=bites).to_replay()
