"""Pictures of the shark game."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from .._view import sheet, svg
from .._view.picture import Picture, Sprite, Sprites
from .._view.sheet import Cell, Sheet
from . import art
from .codes import SharkDirection

if TYPE_CHECKING:
    from .state import SharkState


class Drawing:
    """Draws positions on the board of `state`."""

    def __init__(self, state: SharkState) -> None:
        self._state = state
        rows, cols = state.shape
        self._sheet = Sheet(range(rows), range(cols), 80 if max(rows, cols) <= 5 else 66)

    def picture(self) -> Picture:
        page = self._sheet
        legend = page.footer(
            (art.shark(SharkDirection.RIGHT, 21), "the shark"), (art.target(22), "what it can bite")
        )
        backdrop = page.ground(art.WATER) + page.grid(art.GRID) + legend
        description = f"Shark game: {self._state._describe()}"
        return page.picture(description, backdrop, self.at_rest(self._state))

    def at_rest(self, state: SharkState) -> Sprites:
        """A position between steps, with the shark's choices."""
        size, targets = self._sheet.size, state._targets
        marks = [self._sheet.sprite(cell, art.target(size)) for cell in targets]
        if state.shark and targets:
            (x, y), (far_x, far_y) = map(self._sheet.centre, (state.shark, targets[-1]))
            marks.append(Sprite(art.heading(far_x - x, far_y - y), x, y))
        return self._sprites(state, _choices(state), marks, marked=targets)

    def in_motion(
        self, state: SharkState, status: str, source: Cell | None, target: Cell
    ) -> Sprites:
        """A position within a step, just after the shark or a fish has moved."""
        marks = [self._sheet.sprite(source, art.left_cell(self._sheet.size))] if source else []
        return self._sprites(state, status, marks, marked=(target,))

    def badges(self, state: SharkState, totals: Mapping[Cell, str], best: Cell) -> Sprites:
        """The final score that each choice leads to."""
        badges = []
        for (row, col), total in totals.items():
            direction, is_best = state.directions[row][col], (row, col) == best
            badge = art.badge(f"total {total}", is_best, direction, self._sheet.size)
            badges.append(self._sheet.sprite((row, col), badge))
        return {"badges": _joined(badges)}

    def _sprites(
        self, state: SharkState, status: str, marks: list[Sprite], marked: tuple[Cell, ...]
    ) -> Sprites:
        size = self._sheet.size
        sprites = {
            "title": sheet.title(f"Score {state.score}"),
            "status": sheet.status(status),
            "marks": _joined(marks),
        }
        for row, col in self._sheet.cells():
            if number := state.fish[row][col]:
                fish = art.fish(number, state.directions[row][col], size, (row, col) in marked)
                sprites[f"fish {number}"] = self._sheet.sprite((row, col), fish)
        sprites["shark"] = Sprite()
        if state.shark and state.shark_direction:
            sprites["shark"] = self._sheet.sprite(
                state.shark, art.shark(state.shark_direction, size)
            )
        return sprites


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
    return f"The shark can bite {', '.join(others)}{' or ' * bool(others)}{last}"
