"""The shapes that a shark board is drawn with, each around the origin."""

from functools import cache, lru_cache

from .._view import svg
from .._view.picture import Legend
from .codes import SharkDirection

WATER = "#e3f1f7"
GRID = "#b4d0de"
_PREY = "#cdb9f7"
_TARGET_WATER = "#f0eafd"
_TARGET_OUTLINE = "#7552cc"
_OUTLINE = "#35617a"

# The creatures are drawn for a cell of this size, and scaled.
_CELL = 80
_FISH = "M25 0C18-17-6-22-19-4L-30-12Q-26 0-30 12L-19 4C-6 22 18 17 25 0Z"
_SHARK = (
    "M29 0C26-8 16-11 8-11Q2-22-9-27Q-5-18-5-10Q-15-7-23-3Q-28-10-36-13Q-31-5-31 0"
    "Q-31 5-36 13Q-28 10-23 3Q-15 7-5 10Q-5 18-9 27Q2 22 8 11C16 11 26 8 29 0Z"
)
_SHARK_EYES = "M19-4.5h.5M19 4.5h.5"
_POINTER = "M29-5.5L36 0L29 5.5"
_DOWNWARD = SharkDirection.DOWN_LEFT, SharkDirection.DOWN, SharkDirection.DOWN_RIGHT


@lru_cache(maxsize=4096)
def fish(number: int, direction: int, size: int, is_prey: bool) -> str:
    fill = _PREY if is_prey else svg.WHITE
    body = svg.element("path", d=_FISH, fill=fill, stroke=_OUTLINE, stroke_width=1.5)
    label = svg.numeral(number, 0, 0, size * 0.22, svg.INK)
    return _facing(direction, size, body, _pointer(_OUTLINE)) + label


@cache
def shark(direction: int, size: int) -> str:
    body = svg.element("path", d=_SHARK, fill=svg.INK)
    eyes = svg.element("path", d=_SHARK_EYES, stroke=svg.WHITE, stroke_width=3)
    return _facing(direction, size, svg.placed(-2, 0, body, eyes), _pointer(svg.INK))


def target(size: int) -> str:
    return svg.box(
        size - 5, size - 5, rx=6, fill=_TARGET_WATER, stroke=_TARGET_OUTLINE, stroke_width=2
    )


@cache
def left_cell(size: int) -> str:
    """Marks the cell that the mover has left."""
    outline = {"stroke": _OUTLINE, "stroke_dasharray": "4 4"}
    return svg.box(size - 5, size - 5, rx=6, fill="none", stroke_width=1.5, **outline)


def heading(across: float, down: float) -> str:
    """The line from the shark to its farthest target."""
    line = f"M0 0l{across} {down}"
    return svg.element(
        "path", d=line, stroke=_TARGET_OUTLINE, stroke_width=2.5, stroke_dasharray="2 5"
    )


def badge(words: str, is_best: bool, direction: int, size: int) -> str:
    """A label on the upper or lower edge of a cell, whichever leaves the fish's pointer in view."""
    fill, ink = (svg.INK, svg.WHITE) if is_best else (svg.WHITE, svg.INK)
    type_size = size * 0.175
    pill = svg.box(10 + 0.5 * type_size * len(words), 18, rx=9, fill=fill, stroke=svg.INK)
    edge = -1 if direction in _DOWNWARD else 1
    return svg.placed(0, edge * (size / 2 - 9), pill, svg.numeral(words, 0, 0, type_size, ink))


def legend() -> Legend:
    return [
        (shark(SharkDirection.RIGHT, 21), "the shark"),
        (target(22) + svg.box(11, 7, rx=3.5, fill=_PREY), "what it can bite"),
    ]


def _pointer(stroke: str) -> str:
    return svg.element("path", d=_POINTER, fill="none", stroke=stroke, stroke_width=2.5)


def _facing(direction: int, size: int, *parts: str) -> str:
    """The codes run anticlockwise from 1, which is up."""
    rounded = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return svg.turned(-45 * (direction + 1), size / _CELL, *parts, **rounded)
