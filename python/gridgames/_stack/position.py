"""The arguments that describe a position of the stack game, on their way to the core."""

from typing import Any

from .._base.arrays import chunks, shaped, spread
from .._native import BoardError
from .codes import StackDirection


def prepare(colors: Any, pieces: Any, heights: Any, next_piece: Any, *, many: bool) -> object:
    """The number of boards if `many`, their shape, the pieces on each, and the arrays in chunks."""
    lead = "boards, " if many else ""
    colors = shaped("colors", colors, f"{lead}rows, cols")
    pieces = shaped("pieces", pieces, f"{lead}pieces, 3", StackDirection)
    boards, each = colors.shape[:-2], pieces.shape[-2]
    if many and len(colors) != len(pieces):
        raise BoardError(f"colors has {len(colors)} boards, but pieces has {len(pieces)}")
    if next_piece is None:
        raise BoardError("next_piece is None, as in a game that has already finished")
    is_first = type(next_piece) is int and next_piece == 1
    arrays = chunks(
        colors=colors,
        pieces=pieces,
        heights=None if heights is None else spread("heights", heights, boards, (each,)),
        next_piece=None if is_first else spread("next_piece", next_piece, boards),
    )
    return len(colors) if many else None, colors.shape[-2:], each, arrays
