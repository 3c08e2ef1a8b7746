"""Records the best hunt for the player: a frame for each choice, each bite and each fish's swim."""

from collections.abc import Iterator

from .._native import SearchLimitError
from .._view import player
from .._view.player import Frame
from .._view.replay import Replay
from .drawing import Drawing
from .game import SharkGame
from .state import Cell, SharkResult, SharkState

# An 8x8 hunt passes over a hundred other choices, and each can take seconds to solve in full.
_NODES_FOR_OTHER_CHOICES = 200_000


def record(game: SharkGame, max_nodes: int | None) -> Replay:
    best, drawing = game.solve(max_nodes), Drawing(game.state())
    bites = len(best.path)
    summary = f"shark game, {bites} bite{'s' * (bites != 1)}, score {best.answer}"
    frames = _frames(game.copy(), drawing, best, max_nodes)
    return player.build(summary, drawing.picture(), frames, stride="bite or swim")


def _frames(
    game: SharkGame, drawing: Drawing, best: SharkResult, max_nodes: int | None
) -> Iterator[Frame]:
    for cell, fish in zip(best.path, best.eaten, strict=True):
        before = game.state()
        totals = {
            choice: str(best.answer) if choice == cell else _total(game, choice, max_nodes)
            for choice in game.legal_moves()
        }
        note = _other_choices(before, totals, cell)
        sprites = drawing.at_rest(before) | drawing.badges(before, totals, best=cell)
        sentence = f"biting {fish} leads to the best total, {best.answer}"
        yield Frame(sprites, sentence, note, is_stop=True)
        yield from _step(game, drawing, cell, note)
    ending = f"finished with the best score, {best.answer}"
    yield Frame(drawing.at_rest(game.state()), "the shark has nothing left to bite", ending)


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


def _step(game: SharkGame, drawing: Drawing, cell: Cell, note: str) -> Iterator[Frame]:
    source, (bitten, *stages) = game.state().shark, game._stages(cell)
    move = game.step(cell)
    yield Frame(drawing.in_motion(bitten, "Bite", source, cell), str(move), note, is_stop=True)
    for count, (swim, state) in enumerate(zip(move.swims, stages, strict=True), 1):
        status = f"Swim {count} of {len(stages)}"
        yield Frame(drawing.in_motion(state, status, swim.source, swim.target), str(swim))
