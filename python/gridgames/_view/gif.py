"""An animation from SVG pictures of one size, made a frame at a time."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .._base.extras import require
from .._native import chance, show
from . import svg

MAX_FRAMES = 1000
_ZOOM = 1.5
# The place in the palette, after all the colours, that lets the frame before show through.
_UNCHANGED = 255
# A frame shows for a look at the board, and then for its words, at 240 a minute.
_SECONDS_TO_LOOK = 0.75
_SECONDS_A_WORD = 0.25
_SECONDS_MORE_AT_THE_END = 3
# The format counts hundredths in 16 bits, and browsers slow a frame of only one down to ten.
_LEAST_SECONDS, _MOST_SECONDS = 0.02, 655


def check(frames: int, seconds: float | None, advice: str) -> None:
    """Fails if such a GIF cannot be made. `advice` says how to get fewer frames."""
    if seconds is not None and not _LEAST_SECONDS <= chance("seconds", seconds) <= _MOST_SECONDS:
        allowed = f"from {_LEAST_SECONDS} to {_MOST_SECONDS}"
        raise ValueError(f"seconds is {show(seconds)}; it must be {allowed}")
    if frames > MAX_FRAMES:
        raise ValueError(
            f"the replay has {frames:,} frames, and a GIF may have {MAX_FRAMES:,}; {advice}"
        )
    _require_extra()


def _require_extra() -> None:
    require("resvg_py", "gif")
    require("PIL.Image", "gif")


def reading_times(captions: Iterable[tuple[str, str]]) -> list[float]:
    """The seconds that each frame needs."""
    words = (len(f"{sentence} {note}".split()) for sentence, note in captions)
    times = [_SECONDS_TO_LOOK + count * _SECONDS_A_WORD for count in words]
    times[-1] += _SECONDS_MORE_AT_THE_END
    return times


def encoded(pictures: Iterable[str], times: Iterable[float]) -> Iterator[bytes]:
    """`times` are in seconds. Pillow's own `save` would hold every frame in memory."""
    from PIL import GifImagePlugin, Image, ImageChops

    shown = palette = None
    for image, seconds in zip(_rendered(pictures), times, strict=True):
        if shown is None:
            # The legend has every colour, so one palette serves, and no frame flickers.
            palette = image.quantize(_UNCHANGED, Image.Quantize.MAXCOVERAGE, kmeans=1)
            yield from GifImagePlugin.getheader(palette.copy(), info={"loop": 0})[0]
        change = image.quantize(palette=palette, dither=Image.Dither.NONE)
        if shown is not None:
            difference = ImageChops.difference(image, shown).convert("L")
            change.paste(_UNCHANGED, mask=difference.point([255] + [0] * 255))
        duration = 10 * round(100 * seconds)
        how: dict[str, Any] = {"duration": duration, "disposal": 1, "transparency": _UNCHANGED}
        yield from GifImagePlugin.getdata(change, **how)
        shown = image
    yield b";"


def as_arrays(pictures: Iterable[str]) -> list[Any]:
    """Each picture's pixels, with shape (height, width, 3)."""
    import numpy as np

    _require_extra()
    return [np.array(image) for image in _rendered(pictures)]


def _rendered(pictures: Iterable[str]) -> Iterator[Any]:
    """It uses the font inside Pillow, since a server may have no other."""
    from PIL import Image, ImageFont
    from resvg_py import svg_to_bytes

    font: Any = ImageFont.load_default(12)
    with TemporaryDirectory() as folder:
        (file := Path(folder, "font.ttf")).write_bytes(font.font_bytes)
        for picture in pictures:
            png = svg_to_bytes(
                picture,
                background=svg.PAPER,
                zoom=_ZOOM,
                skip_system_fonts=True,
                font_files=[str(file)],
                sans_serif_family=font.getname()[0],
            )
            yield Image.open(io.BytesIO(png)).convert("RGB")
