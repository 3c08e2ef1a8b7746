"""Puts a game's frames in one page with the player, whose parts are the files `player.*` here."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from . import svg
from .packing import Frame, pack
from .picture import HEADING, Picture, drawn
from .replay import Replay

# The part of a sheet that holds its heading.
_HEADING_BOX = 16, 11, 340, 52
_MOST_IN_NOTEBOOK = 1000, 640


class Recording(NamedTuple):
    """A game's replay, before the work of drawing it."""

    summary: str
    first: Picture
    frames: Iterable[Frame]
    length: int
    stride: str
    """What lies between two stops, such as "turn"."""
    opens_at: int = 0

    def to_replay(self) -> Replay:
        first = self.first
        heading = drawn((name, first.sprites[name]) for name in HEADING)
        page = Template(_source("player.html")).substitute(
            title=escape(self.summary),
            opens_at=min(self.opens_at, self.length - 1),
            stride=escape(self.stride),
            board=first.to_bare_svg(),
            heading=svg.document(_HEADING_BOX, "The state of the game", heading),
            legend=_legend(first),
            recording=pack(self.frames),
            style=_source("player.css"),
            script=_source("player.js"),
        )
        return Replay(self.summary, page, first.to_html(), _MOST_IN_NOTEBOOK)


def _legend(picture: Picture) -> str:
    entries = [
        svg.element("svg", symbol, viewBox="-11 -11 22 22", aria_hidden="true") + escape(meaning)
        for symbol, meaning in picture.legend
    ]
    return "".join(svg.element("li", it) for it in [*entries, *map(escape, picture.footnotes)])


def _source(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
