"""Pictures of the shark game."""

from collections.abc import Sequence

from .._base.types import Cell
from .._native import Scene
from .._view import marks, sheet, svg
from .._view.picture import HIDDEN, Picture, Sprite, Sprites
from .._view.sheet import Sheet
from . import art
from .game import SharkGame
from .state import SharkState

# A longer sea goes on below, so that it need not shrink to a strip.
_MOST_COLUMNS = 16


def draw(shown: SharkGame | SharkState) -> Picture:
    return Drawing(shown if isinstance(shown, SharkState) else shown.state()).picture()


class Drawing:
    """Draws positions on the board of `state`."""

    def __init__(self, state: SharkState, moves: bool = False) -> None:
        self._state = state
        rows, cols = state.shape
        size, legend = 80 if max(rows, cols) <= 5 else 66, art.legend()
        legend = [*legend, *(marks.LEGEND if moves else ())]
        footnotes = []
        if cols > _MOST_COLUMNS:
            footnotes.append("The sea's columns go on from one strip to the next.")
        self._sheet = Sheet(range(rows), range(cols), size, legend, footnotes, _MOST_COLUMNS)
        self._no_fish = {f"fish {number}": HIDDEN for row in state.fish for number in row if number}

    def picture(self) -> Picture:
        page = self._sheet
        backdrop = page.ground(art.WATER) + page.grid(art.GRID)
        description = f"Shark game: {self._state._summary()}"
        return page.picture(description, backdrop, self.at_rest(self._state))

    def centre(self, cell: Cell) -> tuple[int, int]:
        return self._sheet.centre(cell)

    def at_rest(self, state: SharkState) -> Sprites:
        """A position between steps, with the shark's choices."""
        size, targets = self._sheet.size, state._targets
        under = [self._sheet.sprite(cell, art.target(size)) for cell in targets]
        if state.shark and targets and not self._sheet.is_wrapped:
            (x, y), (far_x, far_y) = map(self._sheet.centre, (state.shark, targets[-1]))
            under.append(Sprite(art.heading(far_x - x, far_y - y), x, y))
        return self._sprites(state, _choices(state), under, HIDDEN, prey=targets)

    def in_motion(self, scene: Scene) -> Sprites:
        """A position within a step, just after the shark or a fish has moved."""
        page, size, source, target = self._sheet, self._sheet.size, scene.source, scene.target
        under, ways = [page.sprite(target, marks.frame(size - 4, size - 4))], HIDDEN
        if source:
            down, right = (max(-1, min(1, to - at)) for at, to in zip(source, target, strict=True))
            ways = page.sprite(source, marks.ways((down, right), tuple(scene.blocked), size))
            under.append(page.sprite(source, art.left_cell(size)))
        return self._sprites(scene.state, scene.status, under, ways)

    def badges(self, scene: Scene) -> Sprites:
        """The final score that each choice leads to."""
        badges = []
        for (row, col), total in scene.totals.items():
            direction, is_best = scene.state.directions[row][col], (row, col) == scene.best
            badge = art.badge(f"total {total}", is_best, direction, self._sheet.size)
            badges.append(self._sheet.sprite((row, col), badge))
        return {"mark badges": _joined(badges)}

    def _sprites(
        self,
        state: SharkState,
        status: str,
        under: list[Sprite],
        ways: Sprite,
        prey: Sequence[Cell] = (),
    ) -> Sprites:
        size = self._sheet.size
        sprites = {
            "title": sheet.title(f"Score {state.score}"),
            "status": sheet.status(status),
            "mark cells": _joined(under),
        }
        sprites |= self._no_fish
        for row, col in self._sheet.cells():
            if number := state.fish[row][col]:
                fish = art.fish(number, state.directions[row][col], size, (row, col) in prey)
                sprites[f"fish {number}"] = self._sheet.sprite((row, col), fish)
        sprites["shark"] = HIDDEN
        if state.shark and state.shark_direction:
            sprites["shark"] = self._sheet.sprite(
                state.shark, art.shark(state.shark_direction, size)
            )
        return sprites | {"mark ways": ways, "mark badges": HIDDEN}


def _joined(sprites: list[Sprite]) -> Sprite:
    return Sprite("".join(svg.placed(x, y, shape) for shape, x, y in sprites))


def _choices(state: SharkState) -> str:
    if state.done:
        return "Finished: no fish is ahead of the shark"
    *others, last = (str(state.fish[row][col]) for row, col in state._targets)
    if not state.shark:
        return f"The shark will start by biting {last}"
    if len(others) > 6:
        return f"The shark can bite any of {len(others) + 1} fish"
    choices = f"{', '.join(others)} or {last}" if others else last
    return f"The shark can bite {choices}"
