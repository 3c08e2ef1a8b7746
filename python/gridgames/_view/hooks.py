"""How a notebook shows a game, a state or a batch."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .picture import Picture


class Pictured:
    """Offers SVG, HTML and plain text. The drawing code loads when it is first needed."""

    __slots__ = ()

    def _picture(self) -> Picture:
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        return self._picture().to_svg()

    def _repr_html_(self) -> str:
        return self._picture().to_html()

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """IPython adds the two forms above. Inside a list it still uses the short `repr`."""
        return {"text/plain": self._plain_text()}

    def _plain_text(self) -> str:
        return str(self)
