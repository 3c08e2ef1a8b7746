"""An animation from SVG pictures of one size, made a frame at a time."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .._base.extras import require
from . import svg

MAX_FRAMES = 1000
_ZOOM = 1.5
# The place in the palette, after all the colours, that lets the frame before show through.
_UNCHANGED = 255
_MILLISECONDS = 800
_LAST_MILLISECONDS = 4000


def check(frames: int) -> None:
    """Fails if such a GIF cannot be made."""
    if frames > MAX_FRAMES:
        raise ValueError(
            f"the replay has {frames:,} frames, and a GIF may have {MAX_FRAMES:,}; "
            "replay a shorter part of the game, or save it as HTML"
        )
    require("resvg_py", "gif")
    require("PIL.Image", "gif", "pillow")


def encoded(pictures: Iterable[str], frames: int) -> Iterator[bytes]:
    """Pillow's own `save` would hold every frame in memory."""
    from PIL import GifImagePlugin, Image, ImageChops

    shown = palette = None
    for number, image in enumerate(_rendered(pictures), 1):
        if shown is None:
            # The legend has every colour, so one palette serves, and no frame flickers.
            palette = image.quantize(_UNCHANGED, Image.Quantize.MAXCOVERAGE, kmeans=1)
            yield from GifImagePlugin.getheader(palette.copy(), info={"loop": 0})[0]
        change = image.quantize(palette=palette, dither=Image.Dither.NONE)
        if shown is not None:
            difference = ImageChops.difference(image, shown).convert("L")
            change.paste(_UNCHANGED, mask=difference.point([255] + [0] * 255))
        duration = _LAST_MILLISECONDS if number == frames else _MILLISECONDS
        how: dict[str, Any] = {"duration": duration, "disposal": 1, "transparency": _UNCHANGED}
        yield from GifImagePlugin.getdata(change, **how)
        shown = image
    yield b";"


def as_arrays(pictures: Iterable[str]) -> list[Any]:
    """Each picture's pixels, with shape (height, width, 3)."""
    import numpy as np

    check(frames=1)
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
