"""Where commands read and write."""

import errno
import io
import os
import select
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import Any

from .._base.progress import progress_bar
from .._base.words import spelled_out
from .._native import BoardError

BYTES_PER_WRITE = 1 << 20


def on_terminal() -> bool:
    """Whether someone is watching standard error."""
    return sys.stderr is not None and sys.stderr.isatty()


def bar(total: int | None) -> AbstractContextManager[Callable[[int], object]]:
    """A progress bar for a long command, if it is seen and standard output would not tear it."""
    return progress_bar(on_terminal() and not sys.stdout.isatty(), total, delay=0.5)


def say(message: str) -> None:
    """To standard error, if that works. A message that is lost must not change the exit status."""
    if sys.stderr is not None:
        with suppress(OSError):
            print("\n".join(map(spelled_out, message.split("\n"))), file=sys.stderr, flush=True)


@contextmanager
def opened(name: str) -> Iterator[Callable[[int], bytes]]:
    """Gives the `read` of a file, or for "-" of standard input. Errors get the file's name."""
    prefix = "" if name == "-" else f"{spelled_out(name)}: "
    with ExitStack() as stack:
        file = _standard_input() if name == "-" else stack.enter_context(io.FileIO(name))
        try:
            yield _until_end(file)
        except BoardError as error:
            raise BoardError(f"{prefix}{error}") from None


def _standard_input() -> Any:
    if sys.stdin is None:
        raise OSError("standard input is closed")
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        say(f"Paste the board, then press {end} on an empty line.")
    return _unbuffered(sys.stdin)


def _unbuffered(stream: Any) -> Any:
    """Only there can the end be told from a pause of a non-blocking stream, which gives `None`."""
    return getattr(stream.buffer, "raw", stream.buffer)


def _until_end(file: Any) -> Callable[[int], bytes]:
    """A terminal can be read on after Ctrl-D, so the first end counts."""
    ended = False

    def read(size: int) -> bytes:
        nonlocal ended
        while (block := b"" if ended else file.read(size)) is None:
            select.select([file], [], [])
        ended = not block
        return bytes(block)

    return read


def write(data: bytes) -> None:
    """To standard output, whole, and with the same line ends on every system."""
    rest, file = memoryview(data), _unbuffered(sys.stdout)
    try:
        while rest:
            if (written := file.write(rest)) is None:
                select.select([], [file], [])
            rest = rest[written:]
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            raise BrokenPipeError from None
        raise


def check_output(name: str, own: tuple[str, ...], source: str | None = None) -> None:
    """Fails, before any work, if the output file cannot be written or is the input `source`."""
    from .._base import outputs

    if name != "-":
        if source is not None and outputs.is_same_file(name, 0 if source == "-" else source):
            raise ValueError(f"{spelled_out(name)} is the input; give the output another name")
        outputs.check(name, own)


def save(name: str, own: tuple[str, ...], parts: Iterable[bytes]) -> None:
    """To a file whose suffix should be among `own`, or for "-" to standard output."""
    from .._base import outputs

    if name != "-":
        return outputs.save(name, own, parts)
    for part in parts:
        write(part)


def settle() -> None:
    """Python flushes again at exit, and would complain if a pipe is closed or the disk full."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
