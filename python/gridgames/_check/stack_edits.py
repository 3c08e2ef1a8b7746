"""Small changes to a stack board, each of which may make it simpler."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from .._codes import Color
from .._native import StackMove
from .._stack.game import StackGame

Array = NDArray[np.int64]

_MOST_LATER_STARTS = 8


def of(game: StackGame, turns: int, *, least_side: int, least_pieces: int) -> list[StackGame]:
    """The edits of a new game, of which only the first `turns` turns matter."""
    start = game.state()
    colors, pieces = np.array(start.colors), np.array(start.pieces)
    moves, unstacked = _play(game.copy(), turns)
    boards = [(whiter, pieces) for whiter in _whitened(colors, moves)]
    boards += [(colors, later) for later in unstacked[-_MOST_LATER_STARTS:]]
    if len(pieces) > least_pieces:
        boards += [(colors, np.delete(pieces, index, 0)) for index in range(len(pieces))]
    if len(colors) > least_side:
        boards += _cut(colors, pieces)
    return [StackGame(*board, bottom_only=game.bottom_only) for board in boards]


def _play(game: StackGame, turns: int) -> tuple[list[StackMove], list[Array]]:
    """The moves, and the pieces after each turn that leaves them apart, as at a start."""
    moves: list[StackMove] = []
    unstacked = []
    while not game.done and game.turn < turns:
        moves += game.step()
        state = game.state()
        if len(state.stacks) == len(state.pieces):
            unstacked.append(np.array(state.pieces))
    return moves, unstacked


def _whitened(colors: Array, moves: list[StackMove]) -> Iterator[Array]:
    """Whitens all cells that play no part in the moves, then each row, then each cell."""
    used = np.zeros(colors.shape, bool)
    for row, col in {move.source for move in moves if move.bounced}:
        used[max(row - 1, 0) : row + 2, col] = used[row, max(col - 1, 0) : col + 2] = True
    used &= colors == Color.BLUE
    for cell in {move.target for move in moves if move.carried}:
        used[cell] = True
    yield np.where(used, colors, Color.WHITE)

    for part in [*range(len(colors)), *map(tuple, np.argwhere(colors != Color.WHITE))]:
        whiter = colors.copy()
        whiter[part] = Color.WHITE
        yield whiter


def _cut(colors: Array, pieces: Array) -> Iterator[tuple[Array, Array]]:
    """Takes out a row and a column that no piece starts on."""
    rows, cols = (np.setdiff1d(range(len(colors)), pieces[:, axis]) for axis in (0, 1))
    for row, col in product(rows, cols):
        closer = pieces.copy()
        closer[:, :2] -= pieces[:, :2] > (row, col)
        yield np.delete(np.delete(colors, row, 0), col, 1), closer
