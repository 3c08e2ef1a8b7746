"""Records a stack game for the player, a frame a move."""

from collections.abc import Iterator

from ..._stack.game import StackGame
from .. import player
from ..player import Frame
from ..replay import Replay
from .drawing import MOST_SIDE, Drawing
from .ending import EndingWatch

MOST_PIECES = 100
MOST_MOVES = 50_000


def record(game: StackGame, max_turns: int | None) -> Replay:
    _refuse_large(game)
    moves, ending = _play_ahead(game.copy(), max_turns)
    drawing = Drawing(game.state(), game)
    frames = _frames(game.copy(), drawing, moves, ending)
    summary = f"stack game, {moves:,} move{'s' * (moves != 1)}, {ending}"
    return player.build(summary, drawing.picture(), frames, stride="turn")


def _refuse_large(game: StackGame) -> None:
    pieces = len(game.state().pieces)
    if max(game.shape) > MOST_SIDE or pieces > MOST_PIECES:
        raise ValueError(
            "the board is {}x{} with {:,} piece{}; ".format(
                *game.shape, pieces, "s" * (pieces != 1)
            )
            + f"a replay shows at most {MOST_SIDE}x{MOST_SIDE} with {MOST_PIECES} pieces "
            "(the text of `gridgames trace` has no limit)"
        )


def _play_ahead(game: StackGame, max_turns: int | None) -> tuple[int, str]:
    """The number of moves and the ending. This is quick, so a refusal comes before any drawing."""
    watch, moves = EndingWatch(game, max_turns), 0
    while not (ending := watch.ending()):
        moves += len(game.step())
        if moves > MOST_MOVES:
            raise ValueError(
                f"the game is still going after {MOST_MOVES:,} moves, the most that a replay "
                f"holds; set max_turns to {game.turn - 1} or less"
            )
    return moves, ending


def _frames(game: StackGame, drawing: Drawing, moves: int, ending: str) -> Iterator[Frame]:
    for played in range(moves + 1):
        move = game.step_piece() if played else None
        state = game.state()
        yield Frame(
            drawing.sprites(state, game.turn, move),
            sentence=str(move) if move else "the replay starts here",
            note=ending if played == moves else "",
            is_stop=state.next_piece == 1,
        )
