"""Replaces a file so that a failure, or even `kill -9`, leaves what was there."""

import errno
import os
import stat
import sys
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

FilePath = str | os.PathLike[str]

# Windows replaces no file that is open, and a virus scanner opens every new one.
_TRIES_TO_REPLACE = 40 if sys.platform == "win32" else 1


@contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """An error would otherwise name no file, or a draft that the caller has never heard of."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


@contextmanager
def held(target: Path, seconds: float) -> Iterator[None]:
    """Makes this the only writer of `target`, and removes the draft of a writer that was killed.

    Raises `BlockingIOError` if another writer still holds it after `seconds`.
    """
    import filelock

    if not target.parent.is_dir():
        raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
    lock = filelock.FileLock(_beside(target, "lock"), seconds)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise OSError(errno.EAGAIN, "another program is writing it") from None
    try:
        _beside(target, "draft").unlink(missing_ok=True)
        yield
    finally:
        # filelock does this only on Windows. It never takes a lock whose file is gone.
        with suppress(OSError):
            os.unlink(lock.lock_file)
        lock.release()


def refuse_read_only(target: Path) -> None:
    """The system would let a read-only file be replaced, though not be written."""
    if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, "is read-only, so it was left as it is")


def replace(target: Path, parts: Iterable[bytes], waits: bool = True) -> None:
    """`target` must be `held`. `waits` is whether to wait for a program that has it open."""
    refuse_read_only(target)
    draft = _beside(target, "draft")
    try:
        with draft.open("xb") as file:
            if target.exists():
                _copy_rights(target.stat(), draft)
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        for _ in range(_TRIES_TO_REPLACE - 1 if waits else 0):
            with suppress(PermissionError):
                return os.replace(draft, target)
            time.sleep(0.05)
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_rights(old: os.stat_result, draft: Path) -> None:
    if sys.platform != "win32":
        # Under another group, the same mode could show the file to other people.
        if draft.stat().st_gid != old.st_gid:
            os.chown(draft, -1, old.st_gid)
        if os.geteuid() == 0 and draft.stat().st_uid != old.st_uid:
            os.chown(draft, old.st_uid, -1)
    draft.chmod(stat.S_IMODE(old.st_mode))


def _beside(target: Path, suffix: str) -> Path:
    """The target's own name may be too long to add to."""
    number = zlib.crc32(os.fsencode(target.name.lower()))
    return target.with_name(f".gridgames-{number:08x}.{suffix}")
