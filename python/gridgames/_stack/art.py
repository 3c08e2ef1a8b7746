"""The shapes that a stack board is drawn with, each around the origin."""

from functools import lru_cache

from .._view import svg
from .codes import Color, StackDirection

# They differ in lightness and in marking too, so that no colour vision is needed.
FILLS = {Color.WHITE: svg.WHITE, Color.RED: "#f5aa9e", Color.BLUE: "#4f7fc4"}
MARKING_PAINTS = {Color.RED: {"fill": "#c8483a"}, Color.BLUE: {"stroke": "#8fb0e0"}}

# The fill of a piece, and the colour of its number and arrow.
Paint = tuple[str, str]
RESTING = svg.INK, svg.WHITE
NEXT = svg.AMBER, svg.INK
FINISHING = svg.GREEN, svg.WHITE

_DEGREES = {
    StackDirection.RIGHT: 0,
    StackDirection.DOWN: 90,
    StackDirection.LEFT: 180,
    StackDirection.UP: 270,
}


def marking(color: Color, size: int) -> str:
    """Relative path commands from a cell's centre: a turned corner for red, hatching for blue."""
    half, corner = size // 2, size // 6 + 4
    if color == Color.RED:
        return f"m{half} {-half}v{corner}l{-corner} {-corner}z"
    return f"m{-half} 0l{half} {-half}m{half} 0l{-size} {size}m{half} 0l{half} {-half}"


def swatch(color: Color) -> str:
    tile = svg.box(18, 18, fill=FILLS[color], stroke="#0003")
    if color == Color.WHITE:
        return tile
    return tile + svg.element("path", d=f"M0 0{marking(color, 18)}", **MARKING_PAINTS[color])


@lru_cache(maxsize=4096)
def piece(number: int, direction: StackDirection, width: float, height: float, paint: Paint) -> str:
    """A slab with the piece's number and an arrow."""
    fill, ink = paint
    digits = len(str(number))
    size = min(height * 0.9, width * 0.33, width / digits)
    arrow = svg.element("path", d="M6 0L0-5.5V-1.7H-6V1.7H0V5.5Z", fill=ink)
    return (
        _slab(width, height, fill)
        + svg.numeral(number, -width * 0.17, 0, size, ink)
        + svg.placed(width * 0.26, 0, svg.turned(_DEGREES[direction], size / 14, arrow))
    )


def gap(count: int, width: float, height: float) -> str:
    """A slab that stands for `count` pieces."""
    size = min(height * 0.9, width * 0.25)
    return _slab(width, height, "#dfe3ea") + svg.numeral(f"+{count}", 0, 0, size, svg.INK)


def ring(size: int) -> str:
    return svg.box(size + 2, size + 2, rx=4, fill="none", stroke=svg.GREEN, stroke_width=4)


@lru_cache(maxsize=64)
def trail(size: int, direction: StackDirection | None) -> str:
    """Frames a move's target and source. With no direction, the cell of a piece that stays."""
    cells = 1 if direction is None else 2
    frame = svg.box(cells * size, size, rx=5, fill="none", stroke=svg.INK, stroke_width=2.5)
    if direction is None:
        return frame
    arrow = svg.element(
        "path", d="M-4 0L-14-8V-3H-27V3H-14V8Z", stroke=svg.WHITE, stroke_linejoin="round"
    )
    return svg.turned(_DEGREES[direction], 1, svg.placed(-size / 2, 0, frame, arrow))


def _slab(width: float, height: float, fill: str) -> str:
    return svg.box(width, height, rx=min(5, height / 4), fill=fill, stroke=svg.WHITE)
