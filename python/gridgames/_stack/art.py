"""The shapes that a stack board is drawn with, each around the origin."""

from functools import cache, lru_cache

from .._view import marks, svg
from .._view.picture import Legend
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


def _swatch(color: Color) -> str:
    tile = svg.box(18, 18, fill=FILLS[color], stroke="#0003")
    if color == Color.WHITE:
        return tile
    return tile + svg.element("path", d=f"M0 0{marking(color, 18)}", **MARKING_PAINTS[color])


@lru_cache(maxsize=4096)
def piece(number: int, direction: StackDirection, width: float, height: float, paint: Paint) -> str:
    """A slab with the piece's number and an arrow."""
    fill, ink = paint
    digits = len(str(number))
    # Digits fill only seven tenths of their type's size, so a thin slab takes larger type.
    size = min(height * 1.2, width * 0.33, width / digits)
    arrow = svg.element("path", d="M6 0L0-5.5V-1.7H-6V1.7H0V5.5Z", fill=ink)
    return (
        _slab(width, height, fill)
        + svg.numeral(number, -width * 0.17, 0, size, ink)
        + svg.placed(
            width * 0.26, 0, svg.turned(_DEGREES[direction], min(size, height) / 14, arrow)
        )
    )


@cache
def gap(count: int, width: float, height: float) -> str:
    """A slab that stands for `count` pieces."""
    size = min(height * 1.2, width * 0.25)
    return _slab(width, height, "#dfe3ea") + svg.numeral(f"+{count}", 0, 0, size, svg.INK)


def ring(size: int) -> str:
    return svg.box(size + 2, size + 2, rx=4, fill="none", stroke=svg.GREEN, stroke_width=4)


@cache
def trail(offset: marks.Offset, size: int) -> str:
    """Frames a move's source, which is at the origin, and its target."""
    down, right = offset
    frame = marks.frame(size * (1 + abs(right)), size * (1 + abs(down)))
    return svg.placed(right * size / 2, down * size / 2, frame)


@cache
def plate(size: int) -> str:
    """What a stack stands on, so that it is not taken for the top of the one below."""
    return svg.box(size * 0.9, 3, rx=1.5, fill=svg.FAINT_INK)


def legend() -> Legend:
    cells = {Color.WHITE: "white", Color.RED: "red: turn over", Color.BLUE: "blue: bounce"}
    pieces = {NEXT: "moves next", FINISHING: "finished"}
    return [
        *((_swatch(color), meaning) for color, meaning in cells.items()),
        *((_slab(20, 13, fill), meaning) for (fill, _), meaning in pieces.items()),
    ]


def _slab(width: float, height: float, fill: str) -> str:
    """Its edge is not white, since on a thin slab that would join the digits."""
    return svg.box(width, height, rx=min(5, height / 4), fill=fill, stroke=svg.FAINT_INK)
