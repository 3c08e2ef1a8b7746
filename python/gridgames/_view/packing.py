"""A replay's frames as compressed JSON, and back.

Stored replays hold that, so a frame's fields may only be added to, at the end.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from .picture import Sprite, Sprites

_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Frame(NamedTuple):
    sprites: Sprites
    """The others stay as they were. One that first comes in a later frame is drawn in front."""
    sentence: str
    note: str = ""
    is_stop: bool = False
    """Whether the long strides of the player stop here."""
    stride: int = 0
    """The number of the turn, or the like, that it belongs to."""
    focus: tuple[int, int] = 0, 0
    """The point that a zoomed player keeps in view."""


def pack(frames: Iterable[Frame]) -> str:
    """A frame lists only the sprites that change, and each string is kept once."""
    strings: dict[str, int] = {}

    def index(string: str) -> int:
        return strings.setdefault(string, len(strings))

    packed = []
    shown: Sprites = {}
    for sprites, sentence, note, is_stop, stride, focus in frames:
        changes = [
            (index(name), index(sprite.art), sprite.x, sprite.y)
            for name, sprite in sprites.items()
            if sprite != shown.get(name)
        ]
        fields = index(sentence), index(note), int(is_stop), changes, stride, focus
        # As text, a frame takes a tenth of the memory.
        packed.append(_as_json(fields))
        shown |= sprites
    recording = f'{{"strings":{_as_json(list(strings))},"frames":[{",".join(packed)}]}}'
    return b64encode(zlib.compress(recording.encode())).decode()


class Packed:
    """Frames that are drawn and packed when first needed. Their count may be known before."""

    def __init__(self, make_text: Callable[[], str], count: int | None = None) -> None:
        self._make_text, self._count = make_text, count

    @cached_property
    def text(self) -> str:
        return self._make_text()

    def __len__(self) -> int:
        return self._count or len(Unpacked(self.text))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Packed) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)


class Unpacked:
    def __init__(self, packed: str) -> None:
        recording = json.loads(zlib.decompress(b64decode(packed)))
        self._strings, self._frames = recording["strings"], recording["frames"]

    def __len__(self) -> int:
        return len(self._frames)

    def captions(self) -> Iterator[tuple[str, str]]:
        """Each frame's sentence and note."""
        return ((self._strings[frame[0]], self._strings[frame[1]]) for frame in self._frames)

    def sprites(self) -> Iterator[Sprites]:
        shown: Sprites = {}
        for frame in self._frames:
            for name, art, x, y in frame[3]:
                shown[self._strings[name]] = Sprite(self._strings[art], x, y)
            yield dict(shown)
