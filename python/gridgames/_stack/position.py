"""The arguments that describe a position of the stack game, on their way to the core."""

from typing import Any

from .._base.arrays import broadcast, chunks, is_plainly, shaped
from .._native import BoardError
from .codes import StackDirection


def prepare(
    colors: Any,
    pieces: Any,
    heights: Any,
    next_piece: Any,
    turn: Any = 0,
    done: Any = False,
    *,
    many: bool,
) -> object:
    """The number of boards if `many`, their shape, the pieces on each, and the arrays in chunks."""
    colors = shaped("colors", colors, "rows, cols", many=many)
    pieces = shaped("pieces", pieces, "pieces, 3", StackDirection, many=many)
    shape, each = colors.shape[-2:], pieces.shape[-2]
    if next_piece is None:
        raise BoardError("next_piece is None, as in a game that has already finished")
    count, arrays = broadcast(
        many,
        colors=(colors, shape),
        pieces=(pieces, (each, 3)),
        heights=None if heights is None else (heights, (each,)),
        next_piece=None if is_plainly(next_piece, 1) else (next_piece, ()),
        turn=None if is_plainly(turn, 0) else (turn, ()),
        done=None if is_plainly(done, False) else (done, ()),
    )
    return count, shape, each, chunks(count, arrays)
