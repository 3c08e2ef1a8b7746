"""The player's page, made of the HTML, CSS and scripts here, and its frame in a notebook."""

from html import escape
from importlib.resources import files
from string import Template

from . import svg
from .picture import HEADING, Picture, drawn

# The part of a sheet that holds its heading.
_HEADING_BOX = 16, 11, 340, 52

# No key leaves a frame by itself. The player posts those of the notebook, and this presses them.
# The cell takes the focus even to save, or JupyterLab would give it to its last active cell.
_PASS_KEYS = """
window.addEventListener("message", ({ source, data }) => {
  if (source !== this.contentWindow || !data.notebookKey) return;
  const cell = this.closest(".jp-Cell") ?? this.closest("[tabindex]") ?? document.body;
  this.blur();
  cell.focus({ preventScroll: true });
  const key = { ...data.notebookKey, bubbles: true, cancelable: true };
  cell.dispatchEvent(new KeyboardEvent("keydown", key));
  if (data.keepsFocus) this.focus({ preventScroll: true });
}, { signal: (this.keys?.abort(), this.keys = new AbortController()).signal });
"""
_UNTRUSTED = (
    "<p>This is a still picture, because the notebook is not trusted or this viewer runs no "
    "scripts. To get the player, run the cell again or trust the notebook.</p>"
)


def page(
    summary: str, first: Picture, recording: str, stride: str, opens_at: int, mark: str
) -> str:
    heading = drawn((name, first.sprites[name]) for name in HEADING)
    return Template(_source("player.html")).substitute(
        title=escape(summary),
        opens_at=opens_at,
        mark=escape(mark),
        stride=escape(stride),
        board=first.to_bare_svg(),
        heading=svg.document(_HEADING_BOX, "The state of the game", heading),
        legend=_legend(first),
        recording=recording,
        style=_source("player.css"),
        script="\n".join(map(_source, ["caption.js", "zoom.js", "player.js"])),
    )


def in_notebook(summary: str, still: Picture, page: str) -> str:
    """A frame keeps the player's styles and keys apart from the notebook's. A notebook that is not
    trusted drops the frame's tags, which uncovers the still.
    """
    return svg.element(
        "iframe",
        still.to_html(),
        _UNTRUSTED,
        srcdoc=page,
        sandbox="allow-scripts",
        onload=" ".join(_PASS_KEYS.split()),
        title=f"Replay: {summary}",
        width=1000,
        height=640,
        style="max-width:100%;height:clamp(420px,72vh,640px);border:0;border-radius:10px",
    )


def _legend(picture: Picture) -> str:
    entries = [
        svg.element("svg", symbol, viewBox="-11 -11 22 22", aria_hidden="true") + escape(meaning)
        for symbol, meaning in picture.legend
    ]
    return "".join(svg.element("li", it) for it in [*entries, *map(escape, picture.footnotes)])


def _source(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
