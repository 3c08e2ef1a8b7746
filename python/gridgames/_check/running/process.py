"""Starts a program so that it ends with all its children."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from io import RawIOBase
from typing import Any, cast

if sys.platform == "win32":
    from .windows import explain_status as explain_status
    from .windows import in_job as _with_children
else:

    def explain_status(status: int) -> str:
        if status > 0:
            return f"exit status {status}"
        return f"signal {-status}, {signal.strsignal(-status)}"

    @contextmanager
    def _with_children(command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
        process = subprocess.Popen(command, start_new_session=True, **options)
        try:
            yield process
        finally:
            # The group may be gone; on macOS, one that holds only dead processes refuses signals.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@contextmanager
def started(
    command: Sequence[str], text: str, over: threading.Event, **options: Any
) -> Iterator[subprocess.Popen[bytes]]:
    """The program reads `text`, and sets `over` when it ends. Leaving the block ends it.

    `options` are those of `Popen`. Raises `OSError` if the command cannot start.
    """
    with _with_children(command, bufsize=0, stdin=subprocess.PIPE, **options) as process:
        threading.Thread(target=_feed_and_wait, args=(process, text, over), daemon=True).start()
        yield process


def _feed_and_wait(process: subprocess.Popen[bytes], text: str, over: threading.Event) -> None:
    # A program is free to end without reading its input.
    with suppress(OSError), cast(RawIOBase, process.stdin) as stdin:
        stdin.write(text.encode())
    process.wait()
    over.set()
