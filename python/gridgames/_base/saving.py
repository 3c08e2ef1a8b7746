"""Writes a file so that a failure leaves what was there."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory


def save(path: str | os.PathLike[str], content: bytes) -> None:
    target = Path(path)
    try:
        if target.exists() and not target.is_file():
            # A pipe or a device is to be written to, never replaced.
            target.write_bytes(content)
        else:
            _replace(Path(os.path.realpath(target)), content)
    except OSError as error:
        # The error would otherwise name the draft, which the caller has never heard of.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _replace(target: Path, content: bytes) -> None:
    with TemporaryDirectory(dir=target.parent, prefix=".gridgames-") as folder:
        draft = Path(folder, "draft")
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
