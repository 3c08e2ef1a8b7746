"""Records a hunt for the player: a frame for each choice, each bite and each fish's swim."""

from collections.abc import Sequence

from .._base.types import Cell
from .._base.words import plural
from .._native import Scene
from .._view.packing import Frame
from .._view.replay import Recording
from .drawing import Drawing
from .game import SharkGame

# An 8x8 hunt passes over a hundred other choices, and each can take seconds to solve in full.
_NODES_FOR_OTHER_CHOICES = 200_000


def record(
    game: SharkGame, max_nodes: int | None, bites: Sequence[Cell], opens_at: int = 0
) -> Recording:
    """The shark makes the `bites`, and then hunts as well as it can."""
    scenes = game._core.scenes(bites, max_nodes, _NODES_FOR_OTHER_CHOICES)
    summary = f"shark game, {plural(scenes[-1].bite, 'bite')}, score {scenes[-1].state.score}"
    drawing = Drawing(game.state(), moves=True)
    frames = (_frame(scene, drawing) for scene in scenes)
    return Recording(summary, drawing.picture(), frames, len(scenes), "bite", opens_at)


def _frame(scene: Scene, drawing: Drawing) -> Frame:
    sprites = drawing.in_motion(scene) if scene.status else drawing.at_rest(scene.state)
    if scene.totals:
        sprites |= drawing.badges(scene)
    focus = drawing.centre(scene.focus)
    return Frame(sprites, scene.sentence, scene.note, not scene.status, scene.bite, focus)
