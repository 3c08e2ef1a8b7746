"""The marks of a move, which mean the same in every game. Each is drawn around the origin."""

import math
from collections.abc import Iterable
from functools import cache

from . import svg
from .picture import Legend

Offset = tuple[int, int]
"""Rows down, and columns right."""


@cache
def frame(width: float, height: float) -> str:
    return svg.box(width, height, rx=5, fill="none", stroke=svg.INK, stroke_width=2.5)


@cache
def ways(taken: Offset, blocked: tuple[Offset, ...], size: float) -> str:
    """Around the cell that a move starts from. It takes no way if `taken` is (0, 0)."""
    return _crosses(blocked, size) + (_arrow(taken, size) if any(taken) else "")


def _arrow(offset: Offset, size: float) -> str:
    """On the border of a cell, pointing out of it."""
    head = svg.element("path", d="M-4.5 0H4M0-4L4 0L0 4", **_stroke(svg.INK))
    degrees = math.degrees(math.atan2(*offset))
    return _on_border(offset, size, _disc(svg.WHITE, svg.INK) + svg.turned(degrees, 1, head))


def _crosses(offsets: Iterable[Offset], size: float) -> str:
    """On each border of a cell that could not be crossed."""
    cross = svg.element("path", d="M-3-3L3 3M3-3L-3 3", **_stroke(svg.WHITE))
    return "".join(_on_border(it, size, _disc(svg.MAGENTA, svg.WHITE) + cross) for it in offsets)


def _on_border(offset: Offset, size: float, art: str) -> str:
    return svg.placed(offset[1] * size / 2, offset[0] * size / 2, art)


def _disc(fill: str, stroke: str) -> str:
    return svg.box(16, 16, rx=8, fill=fill, stroke=stroke, stroke_width=1.2)


def _stroke(color: str) -> dict[str, svg.Value]:
    return {"fill": "none", "stroke": color, "stroke_width": 2, "stroke_linecap": "round"}


LEGEND: Legend = (_arrow((0, 1), 0), "last move"), (_crosses([(0, 0)], 0), "blocked")
