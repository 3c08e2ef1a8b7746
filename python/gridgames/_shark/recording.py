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
    game: SharkGame, max_nodes: int | None, choices: Sequence[Cell] = (), moves: int = 0
) -> Recording:
    """The shark makes the `choices`, and then hunts as well as it can. The player opens when this
    many `moves` of fish have followed the last choice.
    """
    scenes = game._core.scenes(choices, max_nodes, _NODES_FOR_OTHER_CHOICES)
    summary = f"shark game, {plural(scenes[-1].bite, 'bite')}, score {scenes[-1].state.score}"
    opens_at = 0
    if choices:
        opens_at = [scene.bite for scene in scenes].index(len(choices)) + 1 + moves
    drawing = Drawing(game.state(), moves=True)
    frames = (_frame(scene, drawing) for scene in scenes)
    return Recording(summary, drawing.picture(), frames, len(scenes), "bite", opens_at)


def _frame(scene: Scene, drawing: Drawing) -> Frame:
    sprites = drawing.in_motion(scene) if scene.status else drawing.at_rest(scene.state)
    if scene.totals:
        sprites |= drawing.badges(scene)
    focus = drawing.centre(scene.focus)
    return Frame(sprites, scene.sentence, scene.note, not scene.status, scene.bite, focus)
