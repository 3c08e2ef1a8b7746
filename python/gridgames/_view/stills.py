"""A replay's frames as pictures of their own, each with its caption below."""

import re
import textwrap
from base64 import b64decode
from collections.abc import Iterator

from . import svg
from .packing import Unpacked
from .picture import drawn
from .sheet import MARGIN

_LINE_HEIGHT = 19
# A generous estimate, for bold type.
_LETTER_WIDTH = 6.8


def stills(poster: str, frames: Unpacked) -> Iterator[str]:
    """`poster` is the first position's `<img>`, which has all that the frames lack."""
    picture = b64decode(re.findall('base64,([^"]*)', poster)[0]).decode()
    paper = re.search(r'<rect width="(\d+)" height="(\d+)"[^>]*>', picture)
    first_sprite = re.search("<g [^>]*data-sprite=", picture)
    assert paper
    assert first_sprite
    width, top, backdrop = int(paper[1]), int(paper[2]), picture[paper.end() : first_sprite.start()]

    def wrapped(words: str) -> list[str]:
        whole_cells = re.sub(r"(\(\d+,) ", "\\1\0", words[:1].upper() + words[1:])
        lines = textwrap.wrap(whole_cells, int((width - 2 * MARGIN) / _LETTER_WIDTH))
        return [line.replace("\0", " ") for line in lines]

    lines = max(len(wrapped(one)) + len(wrapped(two)) for one, two in set(frames.captions()))
    height = top + lines * _LINE_HEIGHT + MARGIN
    ground = svg.paper(width, height)
    for sprites, (sentence, note) in zip(frames.sprites(), frames.captions(), strict=True):
        weighted = [(it, 700) for it in wrapped(sentence)] + [(it, 400) for it in wrapped(note)]
        caption = (
            svg.text(line, MARGIN, top + 12 + at * _LINE_HEIGHT, font_size=13, font_weight=weight)
            for at, (line, weight) in enumerate(weighted)
        )
        parts = ground, backdrop, drawn(sprites.items()), *caption
        yield svg.document((0, 0, width, height), sentence, *parts)
