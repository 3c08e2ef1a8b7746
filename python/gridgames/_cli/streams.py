"""Where commands read and write."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .._native import BoardError

# A command that is over sooner than this shows no progress bar.
BAR_DELAY = 0.5


def on_terminal() -> bool:
    """Whether someone is watching standard error."""
    return sys.stderr is not None and sys.stderr.isatty()


def bar_beside_output() -> bool:
    """Whether a progress bar would be seen, and not be torn by what goes to standard output."""
    return on_terminal() and not sys.stdout.isatty()


@contextmanager
def opened(name: str) -> Iterator[Callable[[int], bytes]]:
    """Gives the `read` of a file, or for "-" of standard input. Errors get the file's name."""
    if name == "-":
        if sys.stdin is None:
            raise OSError("standard input is closed")
        if sys.stdin.isatty():
            end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
            print(f"Paste the board, then press {end} on an empty line.", file=sys.stderr)
        yield _until_end(sys.stdin.buffer.read)
        return
    with open(name, "rb") as file:
        try:
            yield file.read
        except BoardError as error:
            raise BoardError(f"{name}: {error}") from None


def _until_end(read: Callable[[int], bytes]) -> Callable[[int], bytes]:
    """A terminal can be read on after Ctrl-D, so the first short read is taken as the end."""
    ended = False

    def read_once(size: int) -> bytes:
        nonlocal ended
        block = b"" if ended else read(size)
        ended = len(block) < size
        return block

    return read_once


def write(data: bytes) -> None:
    """To standard output, whole: unbuffered, as under `python -u`, one call may write only part."""
    rest = memoryview(data)
    while rest:
        rest = rest[sys.stdout.buffer.write(rest) :]
