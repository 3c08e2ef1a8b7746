"""Packs frames into one page with the player, whose parts are the files `player.*` here."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from .picture import Picture, Sprite, Sprites
from .replay import Replay
from .sheet import MIN_WIDTH

# The room for the sentences and the controls, as player.css lays them out.
_CONTROLS_HEIGHT = 156
# A taller board shrinks to fit a laptop's screen, but only so far that it can still be read.
_MAX_BOARD_HEIGHT = 640
_MIN_SCALE = 0.65


class Frame(NamedTuple):
    sprites: Sprites
    sentence: str
    note: str = ""
    is_stop: bool = False
    """Whether the long strides of the player stop here."""


def build(summary: str, first: Picture, frames: Iterable[Frame], stride: str) -> Replay:
    """`stride` names what lies between two stops."""
    scale = max(_MIN_SCALE, min(1, _MAX_BOARD_HEIGHT / first.height))
    width = max(MIN_WIDTH, round(first.width * scale))
    page = Template(_source("player.html")).substitute(
        title=escape(summary),
        width=first.width,
        stride=escape(stride),
        picture=first.to_svg(),
        recording=_pack(frames),
        style=_source("player.css"),
        script=_source("player.js"),
    )
    height = round(first.height * scale) + _CONTROLS_HEIGHT
    return Replay(summary, page, first.to_html(), (width, height))


def _source(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _pack(frames: Iterable[Frame]) -> str:
    """Compressed JSON. A frame lists only the sprites that change, and each string is kept once."""
    strings: dict[str, int] = {}

    def index(string: str) -> int:
        return strings.setdefault(string, len(strings))

    packed = []
    shown: Sprites = {}
    for sprites, sentence, note, is_stop in frames:
        gone = {name: Sprite() for name in shown if name not in sprites}
        changes = [
            (index(name), index(sprite.art), sprite.x, sprite.y)
            for name, sprite in (sprites | gone).items()
            if sprite != shown.get(name)
        ]
        packed.append((index(sentence), index(note), int(is_stop), changes))
        shown = sprites
    recording = json.dumps({"strings": list(strings), "frames": packed}, separators=(",", ":"))
    return b64encode(zlib.compress(recording.encode())).decode()
