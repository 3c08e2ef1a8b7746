"""Runs a program on one board, and leaves nothing of it running."""

import subprocess
import threading
from collections.abc import Callable, Sequence
from io import RawIOBase
from pathlib import Path

from .._native import decoded
from .attempt import MAX_KEPT, Attempt, Verdict, ends_in_time
from .process import explain_status, started

# A process that has left its group outlives the run, and may hold the pipes open for ever.
_SECONDS_TO_DRAIN = 0.2


def run_command(
    command: Sequence[str],
    timeout: float,
    text: str,
    over: threading.Event,
    last_line: bool = False,
    folder: Path | None = None,
    extra_seconds: float = 0,
) -> Attempt:
    """Not for the main thread, where Ctrl-C could come just as the program starts.

    Raises `OSError` if the command cannot start.
    """
    pipe = subprocess.PIPE
    with started(command, text, over, stdout=pipe, stderr=pipe, cwd=folder) as process:
        output = _Tail(process.stdout, on_overflow=None if last_line else over.set)
        stderr = _Tail(process.stderr)
        in_time = ends_in_time(over, timeout + extra_seconds)

    printed = output.text(), stderr.text()
    if last_line or not output.overflowed:
        if not in_time:
            return Attempt.timed_out(timeout, *printed)
        if process.returncode:
            return Attempt(*printed, Verdict.CRASH, explain_status(process.returncode))
    return Attempt.ended(*printed, last_line, cut=output.overflowed)


class _Tail:
    """The last bytes from a pipe, which a thread keeps empty so that the program never waits."""

    def __init__(self, pipe: object, on_overflow: Callable[[], object] | None = None) -> None:
        self.overflowed = False
        self._kept = bytearray()
        self._on_overflow = on_overflow
        self._reader = threading.Thread(target=self._read, args=(pipe,), daemon=True)
        self._reader.start()

    def _read(self, pipe: RawIOBase) -> None:
        with pipe:
            while block := pipe.read(MAX_KEPT):
                self._kept += block
                if len(self._kept) > MAX_KEPT:
                    del self._kept[:-MAX_KEPT]
                    self.overflowed = True
                    if self._on_overflow:
                        self._on_overflow()

    def text(self) -> str:
        self._reader.join(_SECONDS_TO_DRAIN)
        return decoded(bytes(self._kept))
