"""The layout of one board: a heading above, labelled rows and columns, and a legend below."""

from collections.abc import Sequence
from itertools import product

from . import svg
from .picture import Picture, Sprite, Sprites

Cell = tuple[int, int]

MARGIN = 18
# Room for the heading, the legend and a player's controls.
MIN_WIDTH = 370
_HEADING_HEIGHT = 88
_LINE_HEIGHT = 22
# An estimate for the small print: SVG cannot flow text.
_LETTER_WIDTH = 5.5


class Sheet:
    """Shows the cells in `rows` and `cols`, each `size` pixels a side."""

    def __init__(self, rows: range, cols: range, size: int, footnotes: Sequence[str] = ()) -> None:
        self.rows, self.cols, self.size = rows, cols, size
        self._footnotes = footnotes
        label_width = 7 * max(2, len(str(rows[-1])))
        self.width = max(MIN_WIDTH, len(cols) * size + label_width + 2 * MARGIN)
        self._left = (self.width - len(cols) * size + label_width) // 2
        self._legend_y = _HEADING_HEIGHT + len(rows) * size + _LINE_HEIGHT
        self.height = self._legend_y + _LINE_HEIGHT * (1 + len(footnotes))

    def cells(self) -> list[Cell]:
        return list(product(self.rows, self.cols))

    def centre(self, cell: Cell) -> tuple[int, int]:
        x = self._left + (cell[1] - self.cols.start) * self.size
        y = _HEADING_HEIGHT + (cell[0] - self.rows.start) * self.size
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
        size = {"width": len(self.cols) * self.size, "height": len(self.rows) * self.size}
        return svg.element("rect", x=self._left, y=_HEADING_HEIGHT, **size, fill=fill)

    def grid(self, stroke: str) -> str:
        """The lines between the cells, and the numbers of the rows and columns."""
        left, top, size = self._left, _HEADING_HEIGHT, self.size
        width, height = len(self.cols) * size, len(self.rows) * size
        lines = [f"M{left} {y}h{width}" for y in range(top, top + height + 1, size)]
        lines += [f"M{x} {top}v{height}" for x in range(left, left + width + 1, size)]
        rows = (svg.text(row, left - 7, self.centre((row, 0))[1] + 4) for row in self.rows)
        cols = (svg.text(col, self.centre((0, col))[0], top - 7) for col in self.cols)
        return svg.element("path", d="".join(lines), stroke=stroke) + _small_print(
            svg.element("g", *rows, text_anchor="end", data_axis="rows"),
            svg.element("g", *cols, text_anchor="middle", data_axis="cols"),
        )

    def footer(self, *legend: tuple[str, str]) -> str:
        """Each entry of the legend is a symbol and its meaning."""
        parts, x, y = [], MARGIN + 10.0, self._legend_y
        for symbol, meaning in legend:
            parts += [svg.placed(x, y, symbol), svg.text(meaning, x + 16, y + 4)]
            x += 40 + _LETTER_WIDTH * len(meaning)
        for line, footnote in enumerate(self._footnotes, 1):
            parts.append(svg.text(footnote, MARGIN, y + 4 + line * _LINE_HEIGHT))
        return _small_print(*parts)

    def picture(self, description: str, backdrop: str, sprites: Sprites) -> Picture:
        return Picture(self.width, self.height, description, backdrop, sprites)


def title(words: str) -> Sprite:
    return Sprite(svg.text(words, 0, 0, font_size=17, font_weight=700), MARGIN, 30)


def status(words: str, *art: str) -> Sprite:
    """The line under the title. `art` is placed from the line's left end."""
    return Sprite(
        svg.text(words, 0, 5, font_size=13, fill=svg.FAINT_INK) + "".join(art), MARGIN, 49
    )


def _small_print(*children: str) -> str:
    return svg.element("g", *children, font_size=12, fill=svg.FAINT_INK)
