"""Pictures of the stack game."""

from collections.abc import Iterator, Sequence

from .._base.types import Cell
from .._native import StackMove
from .._view import marks, sheet, svg
from .._view.picture import HIDDEN, Picture, Sprite, Sprites
from .._view.sheet import Sheet
from . import art
from .boards import GOAL
from .codes import Color, StackDirection
from .game import StackGame
from .state import StackState

# Of a side longer than this, a picture shows only a window.
MAX_SIDE = 24
_WINDOW_SIDE = 12
# The tallest stack that the judge's rules can build: three pieces landing on three.
_MAX_SLABS = 6
# The rest of a cell's height parts its stack from the one above.
_STACK_SHARE = 0.78


def draw(shown: StackGame | StackState, count_from: int = 0) -> Picture:
    if isinstance(shown, StackState):
        return Drawing(shown, count_from=count_from).picture()
    return Drawing(shown.state(), shown.turn, count_from=count_from).picture()


class Drawing:
    """Draws positions on the board of `state`. With a game's `turn`, it also shows the rules."""

    def __init__(
        self, state: StackState, turn: int | None = None, moves: bool = False, count_from: int = 0
    ) -> None:
        self._state, self._turn, self._count_from = state, turn, count_from
        rows, cols = map(_window, state.shape, _focus(state))
        footnotes = []
        if turn is not None and (rules := " ".join(_unusual_rules(state))):
            footnotes.append(rules)
        if (len(rows), len(cols)) != state.shape:
            footnotes.append("This is part of a board of {}×{} cells.".format(*state.shape))
        side = max(len(rows), len(cols))
        size = 80 if side <= 6 else 62 if side <= 9 else 52
        legend = [*art.legend(), *(marks.LEGEND if moves else ())]
        self._sheet = Sheet(rows, cols, size, legend, footnotes)

    def picture(self) -> Picture:
        description = f"Stack game: {self._state._summary()}"
        sprites = self.sprites(self._state, self._turn)
        return self._sheet.picture(description, self._backdrop(), sprites)

    def sprites(
        self,
        state: StackState,
        turn: int | None,
        move: StackMove | None = None,
        blocked: Sequence[marks.Offset] = (),
    ) -> Sprites:
        """All that can change during a game, or what the `move` that led here may have changed."""
        page = self._sheet
        stacks = state._stacks_in(page.rows, page.cols) if move is None else _touched(state, move)
        finish = _focus(state) if state.done else None
        sprites = {
            "title": sheet.title(_title(state, turn)),
            "status": _finishing(state, stacks[finish]) if finish else _next_to_move(state),
            "mark trail": self._trail(move) if move else HIDDEN,
            "mark finish": page.sprite(finish, art.ring(page.size)) if finish else HIDDEN,
        }
        for cell, stack in stacks.items():
            sprites |= self._stack(state, cell, stack, cell == finish)
        return sprites | {"mark ways": self._ways(move, blocked) if move else HIDDEN}

    def focus(self, state: StackState, move: StackMove | None) -> tuple[int, int]:
        cells = (move.source, move.target) if move else (_focus(state),) * 2
        (x, y), (other_x, other_y) = map(self._sheet.centre, cells)
        return (x + other_x) // 2, (y + other_y) // 2

    def _backdrop(self) -> str:
        page, codes, cols = self._sheet, self._state._colors, self._state.shape[1]
        parts = [page.ground(art.FILLS[Color.WHITE])]
        for color, paint in art.MARKING_PAINTS.items():
            cells = [(row, col) for row, col in page.cells() if codes[row * cols + col] == color]
            parts.append(page.tiles(cells, art.FILLS[color]))
            parts.append(page.stamp(cells, art.marking(color, page.size), **paint))
        return "".join(parts) + page.grid("#1d253330", self._count_from)

    def _stack(
        self, state: StackState, cell: Cell, stack: tuple[int, ...], finishing: bool
    ) -> Sprites:
        """Slabs piled on a plate, thinner when there are many."""
        size, (x, y) = self._sheet.size, self._sheet.centre(cell)
        sprites = {name: HIDDEN for number in stack for name in _sprite_names(number)}
        plate, _, gap = _sprite_names(stack[0])
        sprites[plate] = Sprite(art.plate(size), x, y + size / 2 - 4)
        shown = _shortened(stack, _MAX_SLABS)
        width, height = size * 0.8, size * min(0.4, _STACK_SHARE / len(shown))
        floor = y + size / 2 - 5.5
        for level, number in enumerate(shown):
            middle = round(floor - (level + 0.5) * height, 2)
            if number is None:
                slab = art.gap(len(stack) - len(shown) + 1, width, height)
                sprites[gap] = Sprite(slab, x, middle)
            else:
                slab = _piece(state, number, width, height, finishing)
                sprites[f"piece {number}"] = Sprite(slab, x, middle)
        return sprites

    def _trail(self, move: StackMove) -> Sprite:
        return self._sheet.sprite(move.source, art.trail(_offset(move), self._sheet.size))

    def _ways(self, move: StackMove, blocked: Sequence[marks.Offset]) -> Sprite:
        ways = marks.ways(_offset(move), tuple(blocked), self._sheet.size)
        return self._sheet.sprite(move.source, ways)


def _sprite_names(number: int) -> tuple[str, str, str]:
    """A piece at the bottom also carries its stack's plate, and the slab for pieces not shown."""
    return f"mark plate {number}", f"piece {number}", f"gap over {number}"


def _touched(state: StackState, move: StackMove) -> dict[Cell, tuple[int, ...]]:
    """The stacks at both ends of the move, and that of the next piece, which changes colour."""
    cells = move.source, move.target, _focus(state)
    return state._stacks_in({row for row, _ in cells}, {col for _, col in cells})


def _offset(move: StackMove) -> marks.Offset:
    return move.target[0] - move.source[0], move.target[1] - move.source[1]


def _finishing(state: StackState, stack: tuple[int, ...]) -> Sprite:
    """The finishing stack again, in a row, at a size that is easy to read."""
    left, pitch = 88, 41
    shown = _shortened(stack, (sheet.MIN_WIDTH - 2 * sheet.MARGIN - left) // pitch)
    gap = art.gap(len(stack) - len(shown) + 1, pitch - 1, 20)
    slabs = (_piece(state, n, pitch - 1, 20, finishing=True) if n else gap for n in shown)
    row = (svg.placed(left + (at + 0.5) * pitch, 0, slab) for at, slab in enumerate(slabs))
    return sheet.status("Bottom to top", *row)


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


def _unusual_rules(state: StackState) -> Iterator[str]:
    if state._goal != GOAL:
        yield f"A stack of {state._goal} finishes."
    if state._bottom_only:
        yield "Only bottom pieces move."
