"""Records the best hunt for the player: a frame for each choice, each bite and each fish's swim."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain

from .._native import SearchLimitError
from .._view.packing import Frame
from .._view.player import Recording
from .drawing import Drawing
from .game import SharkGame
from .state import Cell, SharkResult, SharkState

# An 8x8 hunt passes over a hundred other choices, and each can take seconds to solve in full.
_NODES_FOR_OTHER_CHOICES = 200_000


def record(
    game: SharkGame, max_nodes: int | None, choices: Sequence[Cell], swims: int
) -> Recording:
    """The shark makes the `choices`, and then hunts as well as it can. The player opens so many
    `swims` after the last choice.
    """
    ahead, drawing = game.copy(), Drawing(game.state(), moves=True)
    for cell in choices:
        ahead.step(cell)
    rest = ahead.solve(max_nodes)
    path = (*choices, *rest.path)
    summary = f"shark game, {len(path)} bite{'s' * (len(path) != 1)}, score {rest.answer}"
    answer = game.solve(max_nodes).answer if choices else rest.answer
    ending = f"the answer{' from where this replay starts' * bool(game.state().shark)} is {answer}"
    if answer != rest.answer:
        ending = f"this hunt scores {rest.answer}, but {ending}"

    fish = sum(map(bool, chain(*game.state().fish)))
    # Each step has a frame for the choice, one for the bite, and one for each fish that is left.
    starts = [0, *accumulate(2 + fish - eaten for eaten in range(1, len(path) + 1))]
    opens_at = starts[len(choices) - 1] + 1 + swims if choices else 0
    frames = _frames(game.copy(), drawing, choices, rest, max_nodes, ending)
    return Recording(summary, drawing.picture(), frames, starts[-1] + 1, "bite", opens_at)


def _frames(
    game: SharkGame,
    drawing: Drawing,
    choices: Sequence[Cell],
    rest: SharkResult,
    max_nodes: int | None,
    ending: str,
) -> Iterator[Frame]:
    path = (*choices, *rest.path)
    for bite, cell in enumerate(path, 1):
        before, known = game.state(), {cell: str(rest.answer)} if bite > len(choices) else {}
        totals = {it: known.get(it) or _total(game, it, max_nodes) for it in game.legal_moves()}
        best = max([cell, *totals], key=lambda choice: int(totals[choice].rstrip("+")))
        note, fish = _other_choices(before, totals, cell), before.fish[cell[0]][cell[1]]
        sprites = drawing.at_rest(before) | drawing.badges(before, totals, best)
        total = "the best total," if cell == best else "a total of"
        sentence = f"biting {fish} leads to {total} {totals[cell]}"
        yield Frame(sprites, sentence, note, True, bite, drawing.centre(cell))
        yield from _step(game, drawing, cell, note, bite)
    end = game.state()
    focus = drawing.centre(end.shark or game.start)
    sentence = "the shark has nothing left to bite"
    yield Frame(drawing.at_rest(end), sentence, ending, True, len(path), focus)


def _total(game: SharkGame, choice: Cell, max_nodes: int | None) -> str:
    """The best final score after `choice`, with a plus sign if the search was cut short."""
    branch = game.copy()
    branch.step(choice)
    try:
        return str(
            branch.solve(_NODES_FOR_OTHER_CHOICES if max_nodes is None else max_nodes).answer
        )
    except SearchLimitError as error:
        return f"{error.best.answer}+"


def _other_choices(state: SharkState, totals: dict[Cell, str], chosen: Cell) -> str:
    others = [
        f"{state.fish[row][col]} would total {total}"
        for (row, col), total in totals.items()
        if (row, col) != chosen
    ]
    return f"biting {'; '.join(others)}" if others else "there is no other choice"


def _step(game: SharkGame, drawing: Drawing, cell: Cell, note: str, bite: int) -> Iterator[Frame]:
    source, (bitten, *stages) = game.state().shark, game._stages(cell)
    move, sprites = game.step(cell), drawing.in_motion(bitten, "Bite", source, cell)
    yield Frame(sprites, str(move), note, False, bite, drawing.centre(cell))
    for count, (swim, state) in enumerate(zip(move.swims, stages, strict=True), 1):
        status, (blocked, cause) = f"Swim {count} of {len(stages)}", game._core.obstacles(swim)
        sprites = drawing.in_motion(state, status, swim.source, swim.target, blocked)
        yield Frame(sprites, str(swim), cause, False, bite, drawing.centre(swim.source))
