"""How a notebook shows a game, a state or a batch, as SVG, HTML and plain text."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar

from .._native import flag

if TYPE_CHECKING:
    from .picture import Picture
    from .replay import Recording

_BOARDS_SHOWN = 3


class _Shown:
    _picture: Callable[[], "Picture"]

    def _repr_svg_(self) -> str:
        return self._picture().to_svg()

    def _repr_html_(self) -> str:
        return self._picture().to_html()

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """IPython adds the two forms above. Inside a list it still uses the short `repr`."""
        return {"text/plain": str(self)}


class Pictured(_Shown):
    """A game or a state. Its drawing code loads when it is first needed."""

    _package: ClassVar[str]
    """The game's package, with `drawing.draw`, `recording.record` and `recording.skip` in it."""

    def to_svg(self, bare: bool = False) -> str:
        """The position as SVG. `bare` leaves out the title, legend and background, for a figure.

        >>> gg.SharkGame.random(seed=1).to_svg().startswith("<svg")
        True
        """
        picture = self._picture()
        return picture.to_bare_svg() if flag("bare", bare) else picture.to_svg()

    def _summary(self) -> str:
        return str(self).partition("\n")[0]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._summary()}>"

    def _picture(self, **options: Any) -> "Picture":
        picture: Picture = import_module(".drawing", self._package).draw(self, **options)
        return picture

    def _record(self, **options: Any) -> "Recording":
        recording: Recording = import_module(".recording", self._package).record(self, **options)
        return recording

    def _skip(self, turns: int, **options: Any) -> dict[str, Any]:
        return dict(import_module(".recording", self._package).skip(self, turns, **options))


class PicturedBatch(_Shown):
    """Shows a summary, and the first few games."""

    def _picture(self: Any) -> "Picture":
        from . import gallery

        pictures = [game._picture() for game in self[:_BOARDS_SHOWN]]
        return gallery.draw(repr(self).strip("<>"), len(self), pictures)

    def _repr_mimebundle_(
        self: Any, include: object = None, exclude: object = None
    ) -> dict[str, str]:
        games = (f"[{index}] {game}" for index, game in enumerate(self[:_BOARDS_SHOWN]))
        return {"text/plain": "\n\n".join([repr(self), *games])}
