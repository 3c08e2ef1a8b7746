"""Pictures of the stack game."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .._view import sheet, svg
from .._view.picture import Picture, Sprite, Sprites
from .._view.sheet import Cell, Sheet
from . import art
from .codes import Color, StackDirection

if TYPE_CHECKING:
    from .._native import StackMove
    from .game import StackGame
    from .state import StackState

# Of a side longer than this, a picture shows only a window.
MAX_SIDE = 24
_WINDOW_SIDE = 12
# The tallest stack that the judge's rules can build: three pieces landing on three.
_MAX_SLABS = 6
_LEGEND = {Color.WHITE: "white", Color.RED: "red: turn over", Color.BLUE: "blue: bounce"}


class Drawing:
    """Draws positions on the board of `state`. A game adds its turn and its rules."""

    def __init__(self, state: StackState, game: StackGame | None = None) -> None:
        self._state, self._turn = state, game.turn if game else None
        rows, cols = map(_window, state.shape, _focus(state))
        footnotes = [rules] if game and (rules := _unusual_rules(game)) else []
        if (len(rows), len(cols)) != state.shape:
            footnotes.append("This is part of a board of {}×{} cells.".format(*state.shape))
        side = max(len(rows), len(cols))
        self._sheet = Sheet(rows, cols, 80 if side <= 6 else 62 if side <= 9 else 52, footnotes)

    def picture(self) -> Picture:
        description = f"Stack game: {self._state._describe()}"
        sprites = self.sprites(self._state, self._turn)
        return self._sheet.picture(description, self._backdrop(), sprites)

    def sprites(
        self, state: StackState, turn: int | None, move: StackMove | None = None
    ) -> Sprites:
        """All that changes during a game. `move` is the one that led here."""
        stacks = state._stacks_in(self._sheet.rows, self._sheet.cols)
        finish = _focus(state) if state.done else None
        sprites = {
            "title": sheet.title(_title(state, turn)),
            "status": self._finishing(state, stacks[finish]) if finish else _next_to_move(state),
            "trail": self._trail(move) if move else Sprite(),
            "finish": self._sheet.sprite(finish, art.ring(self._sheet.size))
            if finish
            else Sprite(),
        }
        for cell, stack in stacks.items():
            sprites.update(self._stack(state, cell, stack, cell == finish))
        return sprites

    def _backdrop(self) -> str:
        page, codes, cols = self._sheet, self._state._colors, self._state.shape[1]
        parts = [page.ground(art.FILLS[Color.WHITE])]
        for color, paint in art.MARKING_PAINTS.items():
            cells = [(row, col) for row, col in page.cells() if codes[row * cols + col] == color]
            parts.append(page.tiles(cells, art.FILLS[color]))
            parts.append(page.stamp(cells, art.marking(color, page.size), **paint))
        legend = ((art.swatch(color), meaning) for color, meaning in _LEGEND.items())
        return "".join(parts) + page.grid("#1d253330") + page.footer(*legend)

    def _stack(
        self, state: StackState, cell: Cell, stack: tuple[int, ...], finishing: bool
    ) -> Iterator[tuple[str, Sprite]]:
        """Slabs piled on the floor of the cell, thinner when there are many."""
        size, (x, y) = self._sheet.size, self._sheet.centre(cell)
        shown = _shortened(stack, _MAX_SLABS)
        width, height = size * 0.8, min(size * 0.4, (size - 4) / len(shown))
        floor = y + size / 2 - min(4, (size - height * len(shown)) / 2)
        for level, number in enumerate(shown):
            middle = round(floor - (level + 0.5) * height, 2)
            if number is None:
                gap = art.gap(len(stack) - len(shown) + 1, width, height)
                yield f"gap over {stack[0]}", Sprite(gap, x, middle)
            else:
                slab = _piece(state, number, width, height, finishing)
                yield f"piece {number}", Sprite(slab, x, middle)

    def _finishing(self, state: StackState, stack: tuple[int, ...]) -> Sprite:
        """The finishing stack again, in a row, at a size that is easy to read."""
        left, pitch = 88, 39
        shown = _shortened(stack, (self._sheet.width - 2 * sheet.MARGIN - left) // pitch)
        gap = art.gap(len(stack) - len(shown) + 1, pitch - 1, 20)
        slabs = (_piece(state, n, pitch - 1, 20, finishing=True) if n else gap for n in shown)
        row = (svg.placed(left + (at + 0.5) * pitch, 0, slab) for at, slab in enumerate(slabs))
        return sheet.status("Bottom to top", *row)

    def _trail(self, move: StackMove) -> Sprite:
        direction = None if move.source == move.target else StackDirection(move.direction)
        return self._sheet.sprite(move.target, art.trail(self._sheet.size, direction))


def _next_to_move(state: StackState) -> Sprite:
    assert state.next_piece
    slab = _piece(state, state.next_piece, 44, 20, finishing=False)
    return sheet.status("Next to move", svg.placed(108, 0, slab))


def _piece(state: StackState, number: int, width: float, height: float, finishing: bool) -> str:
    paint = art.FINISHING if finishing else art.NEXT if number == state.next_piece else art.RESTING
    return art.piece(number, StackDirection(state._places[number - 1][2]), width, height, paint)


def _shortened(stack: tuple[int, ...], most: int) -> tuple[int | None, ...]:
    """The bottom and the top of a stack that is too tall, with `None` for the pieces between."""
    if len(stack) <= most:
        return stack
    return *stack[: (most - 1) // 2], None, *stack[-(most // 2) :]


def _focus(state: StackState) -> Cell:
    """The cell of the piece to move, or of the finishing stack, which is the tallest."""
    if state.next_piece:
        return state._places[state.next_piece - 1][:2]
    return max(state._places, key=lambda place: place[3])[:2]


def _window(side: int, focus: int) -> range:
    if side <= MAX_SIDE:
        return range(side)
    start = max(0, min(focus - _WINDOW_SIDE // 2, side - _WINDOW_SIDE))
    return range(start, start + _WINDOW_SIDE)


def _title(state: StackState, turn: int | None) -> str:
    if turn is None:
        return "Finished" if state.done else "Stack game"
    if state.done:
        return f"Finished on turn {turn}"
    if state.next_piece != 1:
        return f"Turn {turn}"
    return f"After turn {turn}" if turn else "Before turn 1"


def _unusual_rules(game: StackGame) -> str:
    goal = [f"A stack of {game.goal} finishes."] * (game.goal != 4)
    return " ".join(goal + ["Only bottom pieces move."] * game.bottom_only)
