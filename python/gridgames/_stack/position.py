"""The arguments that describe a position of the stack game, on their way to the core."""

from collections.abc import Iterator
from typing import Any

from .._base.arrays import chunks, count_boards, shaped, spread
from .._native import BoardError
from .codes import StackDirection


def prepared(
    colors: Any, pieces: Any, heights: Any, next_piece: Any, *, many: bool
) -> tuple[int, tuple[int, ...], int, Iterator[tuple[Any, ...]]]:
    """The number of boards, their shape, the pieces on each, and the arrays in chunks."""
    lead = "boards, " * many
    colors = shaped("colors", colors, f"{lead}rows, cols")
    pieces = shaped("pieces", pieces, f"{lead}pieces, 3", StackDirection)
    count, each = count_boards(colors=colors, pieces=pieces) if many else 1, pieces.shape[-2]
    boards = (count,) * many
    if next_piece is None:
        raise BoardError("next_piece is None, as in a game that has already finished")
    is_first = type(next_piece) is int and next_piece == 1
    arrays = chunks(
        of_one_board=not many,
        colors=colors,
        pieces=pieces,
        heights=None if heights is None else spread("heights", heights, boards, (each,)),
        next_piece=None if is_first else spread("next_piece", next_piece, boards),
    )
    return count, colors.shape[-2:], each, arrays
