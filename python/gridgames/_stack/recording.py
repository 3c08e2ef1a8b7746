"""Records a stack game for the player, a frame a move."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from .._base.words import plural
from .._native import origin
from .._view.packing import Frame
from .._view.replay import Recording
from .drawing import MAX_SIDE, Drawing
from .game import StackGame

MAX_PIECES = 100
# Nobody steps back through more right moves than these.
_MAX_MOVES_BEFORE_OPENING = 1000


def skip(game: StackGame, turns: int, max_turns: int | None, **others: Any) -> dict[str, Any]:
    """Plays a new game's first `turns`. Returns the options of `record` for the rest."""
    if max_turns is not None and turns > max_turns:
        raise ValueError(
            f"turn {turns + 1:,} is past the last turn, {max_turns:,}; raise max_turns"
        )
    while game.turn < turns and not game.done:
        game.step()
    if game.turn < turns:
        raise ValueError(f"there is no turn {turns + 1:,}: the game finishes on turn {game.turn:,}")
    return {"max_turns": max_turns, **others}


def record(game: StackGame, max_turns: int | None, count_from: int, opens_at: int = 0) -> Recording:
    """The player opens after `opens_at` moves. If that is far on, or past the repeat that would end
    the replay, it starts with the turn of the last of them.
    """
    count_from = origin("count_from", count_from)
    (rows, cols), state = game.shape, game.state()
    if max(rows, cols) > MAX_SIDE or len(state.pieces) > MAX_PIECES:
        raise ValueError(
            f"the board is {rows}x{cols} with {plural(len(state.pieces), 'piece')}; "
            f"a replay shows at most {MAX_SIDE}x{MAX_SIDE} with {MAX_PIECES} pieces "
            "(the text of `gridgames trace` has no limit)"
        )
    length, summary, ending = game._core.outline(max_turns)
    game = game.copy()
    if opens_at > min(length, _MAX_MOVES_BEFORE_OPENING):
        while opens_at > len(state.pieces):
            opens_at -= len(game.step())
        length, summary, ending = game._core.outline(max_turns)
    drawing = Drawing(game.state(), game.turn, moves=True, count_from=count_from)
    frames = partial(_frames, game, drawing, length, ending, count_from)
    return Recording(summary, drawing.picture(), frames, length + 1, "turn", opens_at)


def _frames(
    start: StackGame, drawing: Drawing, moves: int, ending: str, count_from: int
) -> Iterator[Frame]:
    game = start.copy()
    for played in range(moves + 1):
        move = game.step_piece() if played else None
        state = game.state()
        blocked, note = game._core.obstacles(move) if move else ([], "")
        if played == moves:
            note = f"{note}; {ending}" if note else ending
        yield Frame(
            drawing.sprites(state, game.turn, move, blocked),
            sentence=game._core.sentence(move, count_from) if move else "the replay starts here",
            note=note,
            is_stop=state.next_piece == 1,
            stride=game.turn,
            focus=drawing.focus(state, move),
        )
