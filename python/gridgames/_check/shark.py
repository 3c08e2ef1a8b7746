"""The shark game's boards: where to look, what counts in them, and how to simplify one."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from .._codes import SharkDirection
from .._native import SharkMove
from .._shark.batch import SharkBatch
from .._shark.game import SharkGame
from .._shark.state import Cell
from .problem import Event, Problem, Recipe

_SIDE = 4
_DRAWS = 400_000
_BOARDS_PER_SCORE = 6


class Hunt(NamedTuple):
    kind: str
    bites: int
    first_direction: int


class Bite(NamedTuple):
    """A bite that beats every other that the shark could take in its place."""

    kind: str
    direction: int
    fish_passed: int
    gaps_passed: int
    larger_choices: int
    farthest: bool
    last: bool


class Jump(NamedTuple):
    """The cells of such a bite."""

    kind: str
    source: Cell
    target: Cell


class Swim(NamedTuple):
    """A swim that moves the fish which the shark bites next."""

    kind: str
    turns: int
    direction: int
    edges_touched: int
    beside_shark: bool
    into: str
    fish: str


class SharkProblem(Problem[SharkGame]):
    """Problem 19236."""

    name = "shark"
    game_type = SharkGame
    trace_command = "gridgames trace shark"

    def pool(self, seed: int, number: int) -> Iterator[Recipe]:
        """The first few boards of each score."""
        first = number * _DRAWS
        scores = SharkBatch.random(_DRAWS, seed, first).solve().astype(np.uint8)
        for score in np.flatnonzero(np.bincount(scores)).tolist():
            for index in np.flatnonzero(scores == score)[:_BOARDS_PER_SCORE].tolist():
                yield {"seed": seed, "index": first + index}

    def events(self, game: SharkGame) -> Iterator[Event]:
        game, best = game.copy(), game.solve()
        yield Hunt("hunt", len(best.path), int(game.state().directions[0][0]))
        move = game.step(best.path[0])
        for cell, prey in zip(best.path[1:], best.eaten[1:], strict=True):
            yield from _swims_of(prey, move)
            others = [other for other in game.legal_moves() if other != cell]
            if all(_best_after(game, other) < best.answer for other in others):
                yield _bite(game, move.cell, cell, last=prey == best.eaten[-1])
                yield Jump("jump", move.cell, cell)
            move = game.step(cell)

    def size(self, game: SharkGame) -> tuple[int, ...]:
        return (len(game.solve().path),)

    def edits(self, game: SharkGame) -> list[SharkGame]:
        """Turns one fish, or swaps the numbers of two."""
        start, eaten = game.state(), game.solve().eaten
        fish, directions = np.array(start.fish), np.array(start.directions)
        edits = []
        for cell, direction in product(range(fish.size), SharkDirection):
            turned = directions.copy()
            turned.flat[cell] = direction
            edits.append(SharkGame(fish, turned))
        for one, other in combinations(range(fish.size), 2):
            swapped = fish.copy()
            swapped.flat[[one, other]] = fish.flat[[other, one]]
            edits.append(SharkGame(swapped, directions))

        def shared_bites(edit: SharkGame) -> int:
            return sum(map(int.__eq__, edit.solve().eaten, eaten))

        return sorted(edits, key=shared_bites, reverse=True)


def _best_after(game: SharkGame, cell: Cell) -> int:
    branch = game.copy()
    branch.step(cell)
    return branch.solve().answer


def _distance(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def _bite(game: SharkGame, shark: Cell, cell: Cell, *, last: bool) -> Bite:
    state, choices = game.state(), game.legal_moves()
    sizes, chosen = [state.fish[row][col] for row, col in choices], choices.index(cell)
    return Bite(
        "bite",
        direction=int(state.shark_direction or 0),
        fish_passed=chosen,
        gaps_passed=_distance(shark, cell) - chosen - 1,
        larger_choices=sum(size > sizes[chosen] for size in sizes),
        farthest=cell == choices[-1],
        last=last,
    )


def _swims_of(prey: int, move: SharkMove) -> Iterator[Swim]:
    for swim in move.swims:
        if prey in (swim.fish, swim.swapped):
            other = swim.swapped
            yield Swim(
                "swim" if swim.fish == prey else "push",
                turns=swim.turns,
                direction=swim.direction,
                edges_touched=sum(index in (0, _SIDE - 1) for index in swim.source),
                beside_shark=_distance(swim.source, move.cell) == 1,
                into="gap" if other is None else "smaller" if other < swim.fish else "larger",
                fish={1: "smallest", _SIDE**2: "largest"}.get(swim.fish, "between"),
            )
