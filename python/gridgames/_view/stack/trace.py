"""The stack game as plain text. People diff against this format, so it never changes."""

from collections.abc import Iterator

from ..._stack.game import StackGame
from .ending import EndingWatch


def lines(start: StackGame, max_turns: int | None) -> Iterator[str]:
    game = start.copy()
    watch, last_piece = EndingWatch(game, max_turns), len(game.state().pieces)
    while not (ending := watch.ending()):
        yield from _turn(game, last_piece)
    yield ending
    yield f"answer {game.turn if game.done else -1}"


def _turn(game: StackGame, last_piece: int) -> Iterator[str]:
    # Piece by piece, because one whole turn of tall stacks can take seconds and gigabytes.
    while True:
        move = game.step_piece()
        way = "from {} {} to {} {}".format(*move.source, *move.target)
        load = f" carrying {_spaced(move.carried)}" if move.carried else ""
        yield f"turn {game.turn} piece {move.piece} {way} facing {move.direction}{load}"
        if move.finished or move.piece == last_piece:
            break
    for (row, col), stack in game.state().stacks.items():
        yield f"turn {game.turn} cell {row} {col} holds {_spaced(stack)}"


def _spaced(pieces: tuple[int, ...]) -> str:
    return " ".join(map(str, pieces))
