"""What `replay()` returns."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from .._base import outputs
from .._base.records import hide_private_fields
from .._sealed import Sealed
from . import gif, player
from .packing import Frame, Packed, Unpacked, pack
from .picture import Picture
from .stills import stills

_FOR_FEWER_FRAMES = (
    "step the game before replay(), give a stack game's replay a lower max_turns, or save as HTML"
)


@hide_private_fields
@dataclass(frozen=True, repr=False)
class Replay(Sealed):
    """A recorded game, made by `replay()`. At the end of a notebook cell it shows as a player."""

    _summary: str
    _first_as_json: str
    """The `Picture` of the first position."""
    _frames: Packed
    _stride: str
    _opens_at: int
    _mark: str = ""
    """What the player says of the frame that it opens at, where a program first differs."""

    def frames(self) -> Iterator[str]:
        """SVG texts of one size, with captions: the start, and then one for each move.

        In the shark game, each choice, each bite and each fish's swim is a move.

        >>> game = gg.StackGame([[0, 0, 1, 0]], [(0, 0, 1), (0, 3, 2)], goal=2)
        >>> len(list(game.replay().frames()))
        4
        """
        return stills(self._first, Unpacked(self._frames.text))

    def save(self, path: str | os.PathLike[str], *, seconds: float | None = None) -> None:
        """Write an animation if `path` ends in `.gif`, or else the player as one offline HTML file.

        A GIF shows each frame for `seconds`, or by default long enough to read its caption.
        An existing file is replaced only if it has that suffix, and only once the new one is whole.

        Raises:
            ValueError: For a name of another format, or a GIF of over 1,000 frames.
            ImportError: For a GIF, without the extra `gif`.

        >>> gg.SharkGame.random(seed=1).replay().save("hunt.html")
        """
        is_gif = os.path.splitext(os.path.realpath(path))[1].lower() in outputs.GIF
        if seconds is not None and not is_gif:
            raise ValueError("seconds is only for a GIF; end the name in .gif, or leave it out")
        parts = self._as_gif(seconds) if is_gif else [self._page().encode()]
        outputs.save(path, (*outputs.HTML, *outputs.GIF), parts)

    @property
    def _first(self) -> Picture:
        return Picture(*json.loads(self._first_as_json))

    def _opening(self) -> Picture:
        """The frame that the player opens at."""
        if not self._opens_at:
            return self._first
        frames = Unpacked(self._frames.text)
        shown = zip(frames.sprites(), frames.captions(), strict=True)
        sprites, (sentence, _) = next(islice(shown, self._opens_at, None))
        return self._first._replace(sprites=sprites, description=sentence)

    def _page(self) -> str:
        parts = self._first, self._frames.text, self._stride, self._opens_at, self._mark
        return player.page(self._summary, *parts)

    def _as_gif(self, seconds: float | None, advice: str = _FOR_FEWER_FRAMES) -> Iterator[bytes]:
        gif.check(len(self._frames), seconds, advice)
        frames = Unpacked(self._frames.text)
        times = [float(seconds)] * len(frames) if seconds else gif.reading_times(frames.captions())
        return gif.encoded(stills(self._first, frames), times)

    def _repr_html_(self) -> str:
        return player.in_notebook(self._summary, self._opening(), self._page())

    def __repr__(self) -> str:
        return f"<Replay: {self._summary}>"

    def _to_fields(self) -> Any:
        summary, first, frames, *rest = super()._to_fields()
        return summary, first, frames.text, *rest

    @classmethod
    def _from_fields(cls, fields: Any) -> "Replay":
        summary, first, text, *rest = fields
        return cls(summary, first, Packed(lambda: text), *rest)


class Recording(NamedTuple):
    """A game's replay, before the work of drawing it."""

    summary: str
    first: Picture
    frames: Callable[[], Iterable[Frame]]
    length: int
    stride: str
    """What lies between two stops, such as "turn"."""
    opens_at: int

    def to_replay(self, mark: str = "") -> Replay:
        first, frames = json.dumps(self.first), Packed(lambda: pack(self.frames()), self.length)
        return Replay(self.summary, first, frames, self.stride, self.opens_at, mark)
