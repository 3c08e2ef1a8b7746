"""Where a result may be written: to a stream, a new file, or a file of the result's own kind."""

import errno
import os
import re
from collections.abc import Iterable
from pathlib import Path

from .saving import FilePath, held, naming, refuse_read_only, replace
from .words import spelled_out

Suffixes = tuple[str, ...]

HTML = (".html",)
GIF = (".gif",)
ARRAYS = (".npz",)
SVG = (".svg",)
TEXT = ".txt", ".in"

_KNOWN_SUFFIXES = """
    .html .gif .txt .in .npz .npy .json .csv .tsv .xml .md .ipynb .pickle .pkl .zip .gz
    .py .c .cc .cpp .cxx .h .java .js .mjs .cjs .rs .exe .docx .xlsx .pptx .pdf .ps .eps
    .apng .avif .bmp .heic .heif .ico .jfif .jpeg .jpg .jxl .png .svg .svgz .tif .tiff .webp
    .3gp .avi .flv .m4v .mkv .mov .mp4 .mpeg .mpg .ogv .webm .wmv
"""
_SECONDS_TO_WAIT = 30


def save(path: FilePath, own: Suffixes, parts: Iterable[bytes]) -> None:
    """Writes a result whose files end in one of `own`."""
    with naming(path):
        if (stream := _stream(path)) is not None:
            with open(stream if isinstance(stream, Path) else os.dup(stream), "wb") as file:
                file.writelines(parts)
            return
        target = _target(path, own)
        with held(target, _SECONDS_TO_WAIT):
            replace(target, parts)


def check(path: FilePath, own: Suffixes) -> None:
    """Fails as `save` would on a wrong path, before any long work is done for it."""
    with naming(path):
        if _stream(path) is None:
            with held(_target(path, own), _SECONDS_TO_WAIT):
                pass


def is_same_file(path: FilePath, other: FilePath | int) -> bool:
    """Whether both are one ordinary file. `other` may be a descriptor."""
    path = os.path.realpath(path)
    try:
        if os.stat(path).st_ino == 0:
            # Some network drives give every file this number.
            return not isinstance(other, int) and Path(path) == Path(other).resolve()
        return os.path.isfile(path) and os.path.samestat(os.stat(path), os.stat(other))
    except OSError:
        return False


def _target(path: FilePath, own: Suffixes) -> Path:
    """The file that `path` leads to, if it may be written."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    name, suffix = spelled_out(os.fspath(path)), target.suffix.lower()
    if suffix == ".htm":
        suffix = ".html"
    advice = f"use {' or '.join(own)}"
    if suffix not in own and target.exists():
        raise ValueError(f"{name} is a file of another kind, so it was left as it is; {advice}")
    if suffix not in own and suffix in _KNOWN_SUFFIXES.split():
        raise ValueError(f"{name} has the suffix of another format; {advice}")
    refuse_read_only(target)
    return target


def _stream(path: FilePath) -> Path | int | None:
    """What is to be written to and never replaced: a pipe, a device, or a file that the shell has
    opened for us, perhaps to append to it.
    """
    if not os.path.isfile(path):
        return Path(path) if os.path.exists(path) and not os.path.isdir(path) else None
    named = re.fullmatch(r"/(?:dev|proc/self)/fd/(\d+)", os.path.abspath(path))
    return int(named[1]) if named else next((it for it in (1, 2) if is_same_file(path, it)), None)
