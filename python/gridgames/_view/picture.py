"""A picture: a backdrop that never changes, and sprites that a player can move and redraw."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from . import svg


class Sprite(NamedTuple):
    """Markup drawn around a point. With no art it is hidden."""

    art: str = ""
    x: float = 0
    y: float = 0


HIDDEN = Sprite()

# By name, from back to front.
Sprites = dict[str, Sprite]

# A symbol, drawn around the origin, and its meaning.
Legend = Sequence[tuple[str, str]]

# The sprites above the board.
HEADING = "title", "status"


def drawn(sprites: Iterable[tuple[str, Sprite]]) -> str:
    return "".join(svg.placed(x, y, art, data_sprite=name) for name, (art, x, y) in sprites if art)


class Picture(NamedTuple):
    width: int
    height: int
    description: str
    backdrop: str
    sprites: Sprites
    board: svg.Box = 0, 0, 0, 0
    """Where the cells and their labels are."""
    footer: str = ""
    """The `legend` and the `footnotes`, drawn."""
    legend: Legend = ()
    footnotes: Sequence[str] = ()

    def to_svg(self) -> str:
        paper = svg.paper(self.width, self.height)
        box = 0, 0, self.width, self.height
        return svg.document(box, self.description, paper, self.content())

    def to_bare_svg(self) -> str:
        sprites = (entry for entry in self.sprites.items() if entry[0] not in HEADING)
        return svg.document(self.board, self.description, self.backdrop, drawn(sprites))

    def to_html(self) -> str:
        """An image, which a notebook shows even when it is not trusted."""
        source = f"data:image/svg+xml;base64,{b64encode(self.to_svg().encode()).decode()}"
        return svg.element("img", src=source, alt=self.description, style="max-width:100%")

    def content(self) -> str:
        return self.backdrop + self.footer + drawn(self.sprites.items())
