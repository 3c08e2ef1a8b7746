"""Runs a program on one board, and leaves nothing of it running."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import RawIOBase
from pathlib import Path
from typing import cast

from .._native import decoded
from .attempt import MAX_KEPT, Attempt, Verdict, ends_in_time

# A process that has left its group outlives the run, and may hold the pipes open for ever.
_SECONDS_TO_DRAIN = 0.2


def run_command(
    command: Sequence[str],
    timeout: float,
    text: str,
    over: threading.Event,
    last_line: bool = False,
    folder: Path | None = None,
) -> Attempt:
    """Not for the main thread, where Ctrl-C could come between the start and the `try`.

    Raises `OSError` if the command cannot start.
    """
    pipe = subprocess.PIPE
    process = subprocess.Popen(
        command, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, cwd=folder, start_new_session=True
    )
    try:
        output = _Tail(process.stdout, on_overflow=None if last_line else over.set)
        stderr = _Tail(process.stderr)
        threading.Thread(target=_feed_and_wait, args=(process, text, over), daemon=True).start()
        in_time = ends_in_time(over, timeout)
    finally:
        _kill_with_children(process)

    printed = output.text(), stderr.text()
    if last_line or not output.overflowed:
        if not in_time:
            return Attempt.timed_out(timeout, *printed)
        if process.returncode:
            return Attempt(*printed, Verdict.CRASH, _explain(process.returncode))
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


def _feed_and_wait(process: subprocess.Popen[bytes], text: str, over: threading.Event) -> None:
    # A program is free to end without reading its input.
    with suppress(OSError), cast(RawIOBase, process.stdin) as stdin:
        stdin.write(text.encode())
    process.wait()
    over.set()


def _kill_with_children(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        # The group may be gone; on macOS, one that holds only dead processes refuses signals.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _explain(status: int) -> str:
    return (
        f"exit status {status}" if status > 0 else f"signal {-status}, {signal.strsignal(-status)}"
    )
