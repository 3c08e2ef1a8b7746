"""Records a stack game for the player, a frame a move."""

from collections.abc import Iterator

from .._native import BoardError
from .._view.packing import Frame
from .._view.player import Recording
from .drawing import MAX_SIDE, Drawing
from .game import StackGame

MAX_PIECES = 100
MAX_MOVES = 50_000
_JUDGE_TURNS = 1000


def record(game: StackGame, max_turns: int | None, opens_at: int) -> Recording:
    _refuse_large(game)
    moves, ending = _length(game, max_turns)
    answer = game.solve(max_turns).answer
    is_cut_short = max_turns is not None and max_turns < _JUDGE_TURNS and "limit" in ending
    outcome = (
        "so the replay stops before the answer is known"
        if is_cut_short
        else f"so the answer is {answer}"
    )
    drawing = Drawing(game.state(), game, moves=True)
    frames = _frames(game.copy(), drawing, moves, f"{ending}, {outcome}")
    summary = f"stack game, {moves:,} move{'s' * (moves != 1)}, {ending}"
    return Recording(summary, drawing.picture(), frames, moves + 1, "turn", opens_at)


def _refuse_large(game: StackGame) -> None:
    pieces = len(game.state().pieces)
    if max(game.shape) > MAX_SIDE or pieces > MAX_PIECES:
        raise ValueError(
            "the board is {}x{} with {:,} piece{}; ".format(
                *game.shape, pieces, "s" * (pieces != 1)
            )
            + f"a replay shows at most {MAX_SIDE}x{MAX_SIDE} with {MAX_PIECES} pieces "
            "(the text of `gridgames trace` has no limit)"
        )


def _length(game: StackGame, max_turns: int | None) -> tuple[int, str]:
    """The number of moves and the ending. This is quick, so a refusal comes before any drawing."""
    try:
        return game._core.replay_length(max_turns, MAX_MOVES)
    except BoardError as advice:
        raise ValueError(
            f"the game is still going after {MAX_MOVES:,} moves, the most that a replay holds; "
            f"{advice}"
        ) from None


def _frames(game: StackGame, drawing: Drawing, moves: int, ending: str) -> Iterator[Frame]:
    for played in range(moves + 1):
        move = game.step_piece() if played else None
        state = game.state()
        blocked, cause = game._core.obstacles(move) if move else ([], "")
        yield Frame(
            drawing.sprites(state, game.turn, move, blocked),
            sentence=str(move) if move else "the replay starts here",
            note="; ".join(filter(None, [cause, ending * (played == moves)])),
            is_stop=state.next_piece == 1,
            stride=game.turn,
            focus=drawing.focus(state, move),
        )
