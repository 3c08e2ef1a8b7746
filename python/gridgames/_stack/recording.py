"""Records a stack game for the player, a frame a move."""

from collections.abc import Iterator, Sequence

from .._base.types import Cell
from .._base.words import plural
from .._view.packing import Frame
from .._view.replay import Recording
from .drawing import MAX_SIDE, Drawing
from .game import StackGame

MAX_PIECES = 100


def record(
    game: StackGame, max_turns: int | None, choices: Sequence[Cell] = (), moves: int = 0
) -> Recording:
    """The player opens after this many `moves`. This game has no `choices`."""
    (rows, cols), state = game.shape, game.state()
    if max(rows, cols) > MAX_SIDE or len(state.pieces) > MAX_PIECES:
        raise ValueError(
            f"the board is {rows}x{cols} with {plural(len(state.pieces), 'piece')}; "
            f"a replay shows at most {MAX_SIDE}x{MAX_SIDE} with {MAX_PIECES} pieces "
            "(the text of `gridgames trace` has no limit)"
        )
    length, summary, ending = game._core.outline(max_turns)
    drawing = Drawing(state, game.turn, moves=True)
    frames = _frames(game.copy(), drawing, length, ending)
    return Recording(summary, drawing.picture(), frames, length + 1, "turn", moves)


def _frames(game: StackGame, drawing: Drawing, moves: int, ending: str) -> Iterator[Frame]:
    for played in range(moves + 1):
        move = game.step_piece() if played else None
        state = game.state()
        blocked, note = game._core.obstacles(move) if move else ([], "")
        if played == moves:
            note = f"{note}; {ending}" if note else ending
        yield Frame(
            drawing.sprites(state, game.turn, move, blocked),
            sentence=str(move) if move else "the replay starts here",
            note=note,
            is_stop=state.next_piece == 1,
            stride=game.turn,
            focus=drawing.focus(state, move),
        )
