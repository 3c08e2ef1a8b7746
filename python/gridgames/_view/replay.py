"""What `replay()` returns."""

import os
from collections.abc import Iterator
from dataclasses import dataclass

from .._sealed import Sealed

# No key leaves a frame by itself. The player posts those of the notebook, and this presses them.
_PASS_KEYS = """
window.addEventListener("message", ({ source, data }) => {
  if (source !== this.contentWindow || !data.notebookKey) return;
  const cell = this.closest(".jp-Cell") ?? this.closest("[tabindex]") ?? document.body;
  this.blur();
  cell.focus({ preventScroll: true });
  const key = { ...data.notebookKey, bubbles: true, cancelable: true };
  cell.dispatchEvent(new KeyboardEvent("keydown", key));
}, { signal: (this.keys?.abort(), this.keys = new AbortController()).signal });
"""
_UNTRUSTED = (
    "<p>This is a still picture, because the notebook is not trusted or this viewer runs no "
    "scripts. To get the player, run the cell again or trust the notebook.</p>"
)


@dataclass(frozen=True, repr=False)
class Replay(Sealed):
    """A recorded game, made by `replay()`. At the end of a notebook cell it shows as a player."""

    _summary: str
    _page: str
    _poster: str
    """The first position, as HTML with no script."""
    _size: tuple[int, int]
    """The player's greatest width and height in a notebook."""

    def frames(self) -> Iterator[str]:
        """SVG texts of one size, with captions: the start, and then one for each move.

        In the shark game, each choice, each bite and each fish's swim is a move.
        """
        from .packing import Unpacked
        from .stills import stills

        return stills(self._poster, Unpacked(self._page))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an animation if `path` ends in `.gif`, or else the player as one offline HTML file.

        An existing file is replaced only if it has that suffix, and only once the new one is whole.

        Raises:
            ValueError: For a name of another format, or a GIF of over 1,000 frames.
            ImportError: For a GIF, without the extra `gif`.
        """
        from .._base import outputs

        is_gif = os.path.splitext(os.path.realpath(path))[1].lower() in outputs.GIF
        parts = self._as_gif() if is_gif else self._as_page()
        outputs.save(path, (*outputs.HTML, *outputs.GIF), parts)

    def _as_page(self) -> list[bytes]:
        return [self._page.encode()]

    def _as_gif(self) -> Iterator[bytes]:
        from . import gif
        from .packing import Unpacked
        from .stills import stills

        frames = Unpacked(self._page)
        gif.check(len(frames))
        return gif.encoded(stills(self._poster, frames), len(frames))

    def _repr_html_(self) -> str:
        from .svg import element

        # A frame keeps the player's styles and keys apart from the notebook's. A notebook that is
        # not trusted drops the frame's tags, which uncovers the poster.
        width, height = self._size
        return element(
            "iframe",
            self._poster,
            _UNTRUSTED,
            srcdoc=self._page,
            sandbox="allow-scripts",
            onload=" ".join(_PASS_KEYS.split()),
            title=f"Replay: {self._summary}",
            width=width,
            height=height,
            style=f"max-width:100%;height:clamp(420px,72vh,{height}px);border:0;border-radius:10px",
        )

    def __repr__(self) -> str:
        return f"<Replay: {self._summary}>"
