"""Runs a program on one board, and leaves nothing of it running."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import RawIOBase
from typing import cast

from .attempt import MAX_KEPT, Attempt, Verdict

# A process that has left its group outlives the run, and may hold the pipes open for ever.
_SECONDS_TO_DRAIN = 0.2


def run_command(command: Sequence[str], timeout: float, text: str) -> Attempt:
    """Raises `OSError` if the command cannot start."""
    over = threading.Event()
    # Ctrl-C reaches only the main thread. There it could come between the start and the `try`.
    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(_run, command, timeout, text, over).result()
        finally:
            over.set()


def _run(command: Sequence[str], timeout: float, text: str, over: threading.Event) -> Attempt:
    """Setting `over` ends the program."""
    pipe = subprocess.PIPE
    process = subprocess.Popen(
        command, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
    )
    try:
        output, stderr = _Tail(process.stdout, on_overflow=over.set), _Tail(process.stderr)
        threading.Thread(target=_feed_and_wait, args=(process, text, over), daemon=True).start()
        in_time = over.wait(timeout)
    finally:
        _kill_with_children(process)

    printed = output.text(), stderr.text()
    if output.overflowed:
        return Attempt(*printed, Verdict.EXTRA_OUTPUT, f"more than {MAX_KEPT // 1024} KiB")
    if not in_time:
        return Attempt.timed_out(timeout, *printed)
    if process.returncode:
        return Attempt(*printed, Verdict.CRASH, _explain(process.returncode))
    return Attempt(*printed)


class _Tail:
    """The last bytes from a pipe, which a thread keeps empty so that the program never waits."""

    def __init__(self, pipe: object, on_overflow: Callable[[], object] = lambda: None) -> None:
        self.overflowed = False
        self._kept = b""
        self._on_overflow = on_overflow
        self._reader = threading.Thread(target=self._read, args=(pipe,), daemon=True)
        self._reader.start()

    def _read(self, pipe: RawIOBase) -> None:
        with pipe:
            while block := pipe.read(MAX_KEPT):
                if len(self._kept) + len(block) > MAX_KEPT:
                    self.overflowed = True
                    self._on_overflow()
                self._kept = (self._kept + block)[-MAX_KEPT:]

    def text(self) -> str:
        self._reader.join(_SECONDS_TO_DRAIN)
        return self._kept.decode(errors="replace")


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
