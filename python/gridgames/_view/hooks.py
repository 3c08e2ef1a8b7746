"""How a notebook shows a game, a state or a batch."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .picture import Picture

_BOARDS_SHOWN = 3


class Pictured:
    """Offers SVG, HTML and plain text. The drawing code loads when it is first needed."""

    __slots__ = ()

    def _picture(self: Any) -> Picture:
        picture: Picture = self._spec.draw(self)
        return picture

    def _repr_svg_(self) -> str:
        return self._picture().to_svg()

    def _repr_html_(self) -> str:
        return self._picture().to_html()

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """IPython adds the two forms above. Inside a list it still uses the short `repr`."""
        return {"text/plain": self._plain_text()}

    def _plain_text(self) -> str:
        return str(self)


class PicturedBatch(Pictured):
    """Shows a summary, and the first few games."""

    __slots__ = ()

    def _picture(self: Any) -> Picture:
        from . import gallery

        pictures = [game._picture() for game in self._first_games()]
        return gallery.draw(repr(self).strip("<>"), len(self), pictures)

    def _plain_text(self) -> str:
        games = (f"[{index}] {game}" for index, game in enumerate(self._first_games()))
        return "\n\n".join([repr(self), *games])

    def _first_games(self: Any) -> list[Any]:
        return [self[index] for index in range(min(len(self), _BOARDS_SHOWN))]
