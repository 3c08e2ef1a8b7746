"""The layout of one board: a heading above, labelled rows and columns, and a legend below."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product

from .._base.types import Cell
from . import svg
from .picture import Legend, Picture, Sprite, Sprites

MARGIN = 18
# Room for the heading.
MIN_WIDTH = 370
_HEADING_HEIGHT = 92
_LINE_HEIGHT = 22
_LABEL_HEIGHT = 26
# Room for a mark on the board's edge.
_RIM = 10
# A generous estimate for the small print: SVG cannot flow text.
_LETTER_WIDTH = 6.2
_RULER_FILL = "#ecebe5"


class Sheet:
    """Shows the cells in `rows` and `cols`, each `size` pixels a side.

    Columns beyond the first `band` go on below, as lines of text do.
    """

    def __init__(
        self,
        rows: range,
        cols: range,
        size: int,
        legend: Legend,
        footnotes: Sequence[str] = (),
        band: int | None = None,
    ) -> None:
        self.rows, self.cols, self.size = rows, cols, size
        self._legend, self._footnotes = legend, footnotes
        self._band = min(band or len(cols), len(cols))
        self._bands = [cols[at : at + self._band] for at in range(0, len(cols), self._band)]
        self._band_height = len(rows) * size + _LABEL_HEIGHT + _RIM
        self._ruler_width = 8 * max(2, len(str(rows[-1]))) + 4
        labels, cells = self._ruler_width + _RIM, self._band * size
        self._width = max(MIN_WIDTH, labels + cells + 2 * MARGIN)
        self._left = (self._width - cells + labels - _RIM) // 2
        top, height = _HEADING_HEIGHT - _LABEL_HEIGHT, len(self._bands) * self._band_height
        self._board = self._left - labels, top, labels + cells + _RIM, height

    @property
    def is_wrapped(self) -> bool:
        return len(self._bands) > 1

    def cells(self) -> list[Cell]:
        return list(product(self.rows, self.cols))

    def _corner(self, cell: Cell) -> tuple[int, int]:
        band, col = divmod(cell[1] - self.cols.start, self._band)
        y = _HEADING_HEIGHT + band * self._band_height + (cell[0] - self.rows.start) * self.size
        return self._left + col * self.size, y

    def centre(self, cell: Cell) -> tuple[int, int]:
        x, y = self._corner(cell)
        return x + self.size // 2, y + self.size // 2

    def sprite(self, cell: Cell, art: str) -> Sprite:
        return Sprite(art, *self.centre(cell))

    def stamp(self, cells: Sequence[Cell], outline: str, **attributes: svg.Value) -> str:
        """One path that repeats `outline`, in relative commands, from the centre of each cell."""
        outlines = "".join("M{} {}{}".format(*self.centre(cell), outline) for cell in cells)
        return svg.element("path", d=outlines, **attributes)

    def tiles(self, cells: Sequence[Cell], fill: str) -> str:
        size = self.size
        return self.stamp(cells, f"m{-size // 2} {-size // 2}h{size}v{size}h{-size}z", fill=fill)

    def ground(self, fill: str) -> str:
        """One colour under all the cells."""
        grounds = []
        for cols in self._bands:
            x, y = self._corner((self.rows.start, cols.start))
            size = {"width": len(cols) * self.size, "height": len(self.rows) * self.size}
            grounds.append(svg.element("rect", x=x, y=y, **size, fill=fill))
        return "".join(grounds)

    def grid(self, stroke: str, count_from: int = 0) -> str:
        """The lines between the cells, and the numbers of the rows and columns."""
        return "".join(self._grid(cols, stroke, count_from) for cols in self._bands)

    def _grid(self, cols: range, stroke: str, count_from: int) -> str:
        (left, top), size = self._corner((self.rows.start, cols.start)), self.size
        width, height = len(cols) * size, len(self.rows) * size
        lines = [f"M{left} {y}h{width}" for y in range(top, top + height + 1, size)]
        lines += [f"M{x} {top}v{height}" for x in range(left, left + width + 1, size)]
        x, y = left - _RIM - self._ruler_width / 2, top - (_RIM + _LABEL_HEIGHT) / 2
        at_left = {row + count_from: (x, self.centre((row, cols.start))[1]) for row in self.rows}
        at_top = {col + count_from: (self.centre((self.rows.start, col))[0], y) for col in cols}
        return (
            svg.element("path", d="".join(lines), stroke=stroke)
            + _ruler("rows", at_left, (self._board[0], top, self._ruler_width, height))
            + _ruler("cols", at_top, (left, top - _LABEL_HEIGHT, width, _LABEL_HEIGHT - _RIM))
        )

    def _footer(self) -> tuple[str, int]:
        """The legend and the footnotes, and where they end."""
        parts, x, y = [], float(MARGIN), self._board[1] + self._board[3] + _LINE_HEIGHT // 2
        for symbol, meaning in self._legend:
            width = 26 + _LETTER_WIDTH * len(meaning)
            if x + width > self._width - MARGIN:
                x, y = MARGIN, y + _LINE_HEIGHT + 2
            parts += [svg.placed(x + 10, y, symbol), svg.text(meaning, x + 26, y + 4)]
            x += width + 8
        for footnote in self._footnotes:
            y += _LINE_HEIGHT
            parts.append(svg.text(footnote, MARGIN, y + 4))
        return svg.element("g", *parts, font_size=12, fill=svg.FAINT_INK), y + _LINE_HEIGHT

    def picture(self, description: str, backdrop: str, sprites: Sprites) -> Picture:
        footer, height = self._footer()
        parts = self._board, footer, self._legend, self._footnotes
        return Picture(self._width, height, description, backdrop, sprites, *parts)


@lru_cache(maxsize=256)
def title(words: str) -> Sprite:
    return Sprite(svg.text(words, 0, 0, font_size=17, font_weight=700), MARGIN, 30)


@lru_cache(maxsize=256)
def status(words: str, *art: str) -> Sprite:
    """The line under the title. `art` is placed from the line's left end."""
    return Sprite(
        svg.text(words, 0, 5, font_size=13, fill=svg.FAINT_INK) + "".join(art), MARGIN, 49
    )


def _ruler(axis: str, labels: Mapping[int, tuple[float, float]], box: svg.Box) -> str:
    """The numbers have a strip of their own, so they can be read on a dark slide or over cells."""
    left, top, width, height = box
    strip = svg.element("rect", x=left, y=top, width=width, height=height, rx=3, fill=_RULER_FILL)
    texts = (svg.text(number, x, y + 5) for number, (x, y) in labels.items())
    return svg.element(
        "g", strip, *texts, text_anchor="middle", font_size=14, fill=svg.FAINT_INK, data_axis=axis
    )
