"""How a notebook shows a game, a state or a batch."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._base.arguments import flag

if TYPE_CHECKING:
    from .picture import Picture

_BOARDS_SHOWN = 3


class _Shown:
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


class Pictured(_Shown):
    """A game or a state."""

    __slots__ = ()

    def to_svg(self, bare: bool = False) -> str:
        """The position as SVG. `bare` leaves out the title, legend and background, for a figure."""
        picture = self._picture()
        return picture.to_bare_svg() if flag("bare", bare) else picture.to_svg()


class PicturedBatch(_Shown):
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
