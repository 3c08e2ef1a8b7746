"""Writes a file so that a failure leaves what was there."""

import errno
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

FilePath = str | os.PathLike[str]

# Windows replaces no file that is open, and a virus scanner opens every new one.
_TRIES_TO_REPLACE = 40 if sys.platform == "win32" else 1


def save(
    path: FilePath, parts: Iterable[bytes], unless: Callable[[], bool] = bool, waits: bool = True
) -> None:
    """`unless` is asked at the last moment before a file is replaced. `waits`: for one in use."""
    with naming(path):
        if (stream := _stream(path)) is not None:
            with open(stream if isinstance(stream, Path) else os.dup(stream), "wb") as file:
                file.writelines(parts)
            return
        target = Path(os.path.realpath(path))
        with _draft_beside(target) as draft:
            with draft.open("wb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.writelines(parts)
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, target, unless, _TRIES_TO_REPLACE if waits else 1)


def _replace(draft: Path, target: Path, unless: Callable[[], bool], tries: int) -> None:
    for tries_left in reversed(range(tries)):
        try:
            if not unless():
                os.replace(draft, target)
            return
        except PermissionError:
            if not tries_left:
                raise
            time.sleep(0.05)


def check_path(path: FilePath) -> None:
    """Fails as `save` would on a wrong path, before any long work is done for it."""
    with naming(path):
        if os.path.isdir(path):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if _stream(path) is None:
            with _draft_beside(Path(os.path.realpath(path))):
                pass


def is_same_file(path: FilePath, other: FilePath | int) -> bool:
    """Whether both are one ordinary file. `other` may be a descriptor."""
    try:
        return os.path.isfile(path) and os.path.samestat(os.stat(path), os.stat(other))
    except OSError:
        return False


@contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """An error would otherwise name no file, or a draft that the caller has never heard of."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _stream(path: FilePath) -> Path | int | None:
    """What is to be written to and never replaced: a pipe, a device, or a file that the shell has
    opened for us, perhaps to append to it.
    """
    if not os.path.isfile(path):
        return Path(path) if os.path.exists(path) else None
    named = re.fullmatch(r"/(?:dev|proc/self)/fd/(\d+)", os.path.abspath(path))
    return int(named[1]) if named else next((it for it in (1, 2) if is_same_file(path, it)), None)


@contextmanager
def _draft_beside(target: Path) -> Iterator[Path]:
    """A draft from `tempfile` would be private, and stay so once it is renamed."""
    draft = target.with_name(f".gridgames-{os.urandom(8).hex()}")
    try:
        draft.touch(exist_ok=False)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()
