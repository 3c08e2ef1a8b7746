"""A replay's frames as pictures of their own, each with its caption below."""

import re
import textwrap
from collections.abc import Iterator

from . import svg
from .packing import Unpacked
from .picture import Picture, drawn
from .sheet import MARGIN

_LINE_HEIGHT = 19
# A generous estimate, for bold type.
_LETTER_WIDTH = 6.8


def stills(first: Picture, frames: Unpacked) -> Iterator[str]:
    width, top, backdrop = first.width, first.height, first.backdrop + first.footer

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
