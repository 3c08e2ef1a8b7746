"""A picture: a backdrop that never changes, and sprites that a player can move and redraw."""

from base64 import b64encode
from typing import NamedTuple

from . import svg


class Sprite(NamedTuple):
    """Markup drawn around a point. With no art it is hidden."""

    art: str = ""
    x: float = 0
    y: float = 0


# By name, from back to front.
Sprites = dict[str, Sprite]


class Picture(NamedTuple):
    width: int
    height: int
    description: str
    backdrop: str
    sprites: Sprites

    def to_svg(self) -> str:
        return svg.element(
            "svg",
            svg.element("rect", width=self.width, height=self.height, rx=10, fill=svg.PAPER),
            self.content(),
            xmlns="http://www.w3.org/2000/svg",
            width=self.width,
            height=self.height,
            viewBox=f"0 0 {self.width} {self.height}",
            role="img",
            aria_label=self.description,
            font_family="Helvetica, Arial, sans-serif",
            fill=svg.INK,
        )

    def to_html(self) -> str:
        """An image, which a notebook shows even when it is not trusted."""
        source = f"data:image/svg+xml;base64,{b64encode(self.to_svg().encode()).decode()}"
        return svg.element("img", src=source, alt=self.description, style="max-width:100%")

    def content(self) -> str:
        sprites = self.sprites.items()
        return self.backdrop + "".join(
            svg.placed(x, y, art, data_sprite=name) for name, (art, x, y) in sprites if art
        )
