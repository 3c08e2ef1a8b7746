"""What `replay()` returns."""

import os
from dataclasses import dataclass

from .._sealed import Sealed


@dataclass(frozen=True, repr=False)
class Replay(Sealed):
    """A recorded game, made by `replay()`. At the end of a notebook cell it shows as a player."""

    _summary: str
    _page: str
    _poster: str
    """The first position, as HTML with no script."""
    _size: tuple[int, int]
    """The player's width and height in a notebook."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the player as one HTML file that works offline.

        A file already at `path` is replaced only once the new one is whole.
        """
        from .._base.saving import save

        save(path, self._as_page())

    def _as_page(self) -> list[bytes]:
        return [self._page.encode()]

    def _repr_html_(self) -> str:
        from .svg import element

        # A frame keeps the player's styles and keys apart from the notebook's. A notebook that is
        # not trusted drops the frame's tags, which uncovers the poster.
        return element(
            "iframe",
            self._poster,
            srcdoc=self._page,
            sandbox="allow-scripts",
            title=f"Replay: {self._summary}",
            width=self._size[0],
            height=self._size[1],
            style="max-width:100%;border:0;border-radius:10px",
        )

    def __repr__(self) -> str:
        return f"<Replay: {self._summary}>"
