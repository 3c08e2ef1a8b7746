"""The stack game's boards: where to look, what counts in them, and how to simplify one."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import count, product
from typing import Any, ClassVar, NamedTuple

import numpy as np

from .._codes import Color
from .._native import decisive_slips
from .._stack.batch import StackBatch
from .._stack.game import StackGame
from . import stack_edits
from .problem import Event, Problem, Recipe

_SIDES = range(4, 13)
_PIECES = range(4, 11)
_LAST_TURN = 1000

# Chances of red and of blue. Little blue makes long games; much blue makes bounces and dead ends.
_MIXED = [(0.35, 0.05), (0.35, 0.2), (0.25, 0.45)]
_LOPSIDED = [(0.0, 0.0), (1.0, 0.0), (0.0, 0.2), (0.8, 0.2), (0.1, 0.8), (0.0, 1.0)]
_KINDS: list[Recipe] = [
    {"shape": (side, side), "pieces": pieces, "red": red, "blue": blue}
    for side, pieces, (red, blue) in [
        *product(_SIDES, _PIECES, _MIXED),
        *product((4, 7, 12), (4, 7, 10), _LOPSIDED),
    ]
]
_DRAWS_PER_KIND = 150
_SLOWEST_KIND: Recipe = {"shape": (12, 12), "pieces": 5, "red": 0.35, "blue": 0.05}
_CROWDED_KIND: Recipe = {"shape": (4, 4), "pieces": 9, "red": 0.35, "blue": 0.2}
_CROWDED_DRAWS = 60_000

# The last finishing turn of each band of games. One more band holds all later ones.
_BANDS = [1, 4, 15, 40, 150, 500, _LAST_TURN, 1200]

# Surveying takes time that grows with the square of a game's length. Longer games are kept for
# their length alone, which gives any slip time to tell.
_SURVEYED_TURNS = 40


class Scale(NamedTuple):
    kind: str
    side: int
    pieces: int
    finish: str


class Start(NamedTuple):
    kind: str
    colors: str
    moving: str


class Limit(NamedTuple):
    kind: str
    finish: int


class Finish(NamedTuple):
    """A finish that no later move of its turn would make up for, if it were missed."""

    kind: str
    height: int
    way: str


class Slip(NamedTuple):
    """A slip that changes the answer if made after such moves: see src/stack/survey.rs."""

    kind: str
    way: str
    facing: int
    standing_on: str
    above: int
    below: int
    met: int
    waiting: bool
    mover: str


class StackProblem(Problem[StackGame]):
    """Problem 17837."""

    name = "stack"
    game_type = StackGame
    trace_command = "gridgames trace stack"

    def pool(self, seed: int, number: int) -> Iterator[Recipe]:
        """Of each kind of board, the first to finish in each band."""
        for at, kind in enumerate(_KINDS, number * len(_KINDS)):
            first = at * _DRAWS_PER_KIND
            batch = StackBatch.random(_DRAWS_PER_KIND, seed, first, **kind, **self.rules, threads=1)
            turns = batch.solve(threads=1, max_turns=_BANDS[-1])
            bands = np.where(turns < 0, len(_BANDS), np.searchsorted(_BANDS, turns))
            for index in np.unique(bands, return_index=True)[1].tolist():
                yield {"seed": seed, "index": first + index, **kind}

    def long_shots(self, seed: int) -> Iterator[Recipe]:
        yield from self._around_last_turn(seed)
        # Crowds make tall stacks, and pieces that are carried twice between their own moves.
        for index in range(_CROWDED_DRAWS):
            yield {"seed": seed, "index": index, **_CROWDED_KIND}

    def _around_last_turn(self, seed: int) -> Iterator[Recipe]:
        missing, draws = {_LAST_TURN - 1, _LAST_TURN, _LAST_TURN + 1}, 100_000
        for first in count(0, draws):
            batch = StackBatch.random(draws, seed, first, **_SLOWEST_KIND, **self.rules)
            turns = batch.solve(max_turns=max(missing)).tolist()
            for turn in sorted(missing.intersection(turns)):
                missing.remove(turn)
                yield {"seed": seed, "index": first + turns.index(turn), **_SLOWEST_KIND}
            if not missing:
                return

    def events(self, game: StackGame) -> Iterator[Event]:
        turn, colors = game.solve(_BANDS[-1]).answer, game._colors
        moved = [move.source != move.target for move in game.copy().step()]
        yield Scale(
            "scale",
            side=game.shape[0],
            pieces=len(game.state().pieces),
            finish=f"by turn {_BANDS[bisect_left(_BANDS, turn)]}" if turn > 0 else "not in sight",
        )
        yield Start(
            "start",
            colors=" ".join(color.name.lower() for color in Color if color in colors),
            moving="all" if all(moved) else "some" if any(moved) else "none",
        )
        if abs(turn - _LAST_TURN) <= 1:
            yield Limit("turn limit", turn)
        for slip in map(Slip._make, decisive_slips(game._core, _SURVEYED_TURNS)):
            yield slip
            if slip.kind == "finish missed":
                yield Finish("finish", height=slip.met + 1 + slip.above, way=slip.way)

    def size(self, game: StackGame) -> tuple[int, ...]:
        turn = game.solve().answer
        colored = len(game._colors) - game._colors.count(Color.WHITE)
        turns = turn if turn > 0 else _LAST_TURN + 1
        return game.shape[0], len(game.state().pieces), turns, colored

    def edits(self, game: StackGame) -> list[StackGame]:
        def finish(game: StackGame) -> int:
            return game.solve(_BANDS[-1]).answer

        turn = finish(game)
        edits = stack_edits.of(game, _LAST_TURN + 1, least_side=_SIDES[0], least_pieces=_PIECES[0])
        # An edit that leaves the finish as it is has most likely left the moves as they are.
        return sorted(edits, key=lambda edit: (finish(edit) != turn, self.size(edit)))


class BottomOnlyProblem(StackProblem):
    """Problem 17780."""

    name = "stack-bottom-only"
    rules: ClassVar[dict[str, Any]] = {"bottom_only": True}
    trace_command = "gridgames trace stack --bottom-only"
