"""Writes a file so that a failure leaves what was there."""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


def save(path: str | os.PathLike[str], parts: Iterable[bytes]) -> None:
    with _drafted(path) as (draft, target):
        with draft.open("wb") as file:
            file.writelines(parts)
            if draft == target:
                return
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def check_path(path: str | os.PathLike[str]) -> None:
    """Fails as `save` would on a wrong path, before any long work is done for it."""
    with _drafted(path) as (_, target):
        if target.is_dir():
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))


@contextmanager
def _drafted(path: str | os.PathLike[str]) -> Iterator[tuple[Path, Path]]:
    """Where to write, and the file that this is to replace."""
    target = Path(path)
    try:
        if target.exists() and not target.is_file():
            # A pipe or a device is to be written to, never replaced.
            yield target, target
        else:
            target = Path(os.path.realpath(target))
            with TemporaryDirectory(dir=target.parent, prefix=".gridgames-") as folder:
                yield Path(folder, "draft"), target
    except OSError as error:
        # The error would otherwise name the draft, which the caller has never heard of.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
