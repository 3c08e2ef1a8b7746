"""Records a hunt for the player: a frame for each choice, each bite and each fish's swim."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from .._base.types import Cell
from .._base.words import plural
from .._native import Scene
from .._view.packing import Frame
from .._view.replay import Recording
from .drawing import Drawing
from .game import SharkGame

# An 8x8 hunt passes over a hundred other choices, and each can take seconds to solve in full.
_NODES_FOR_OTHER_CHOICES = 200_000


def skip(
    game: SharkGame, turns: int, max_nodes: int | None, bites: Sequence[Cell]
) -> dict[str, Any]:
    """Plays a new game's first `turns`, a bite each. Returns `record`'s options for the rest."""
    hunt = game.copy()
    for cell in bites:
        hunt.step(cell)
    path = bites if turns <= len(bites) else [*bites, *hunt.solve(max_nodes).path]
    if len(path) < turns:
        raise ValueError(
            f"there is no bite {turns + 1:,}: the hunt has {plural(len(path), 'bite')}"
        )
    for cell in path[:turns]:
        game.step(cell)
    return {"max_nodes": max_nodes, "bites": bites[turns:]}


def record(
    game: SharkGame, max_nodes: int | None, bites: Sequence[Cell], opens_at: int = 0
) -> Recording:
    """The shark makes the `bites`, and then hunts as well as it can."""
    scenes = game._core.scenes(bites, max_nodes, _NODES_FOR_OTHER_CHOICES)
    summary = f"shark game, {plural(scenes[-1].bite, 'bite')}, score {scenes[-1].state.score}"
    drawing = Drawing(game.state(), moves=True)
    frames = partial(_frames, scenes, drawing)
    return Recording(summary, drawing.picture(), frames, len(scenes), "bite", opens_at)


def _frames(scenes: Sequence[Scene], drawing: Drawing) -> Iterator[Frame]:
    for scene in scenes:
        sprites = drawing.in_motion(scene) if scene.status else drawing.at_rest(scene.state)
        if scene.totals:
            sprites |= drawing.badges(scene)
        focus = drawing.centre(scene.focus)
        yield Frame(sprites, scene.sentence, scene.note, not scene.status, scene.bite, focus)
