"""Starts a program so that it ends with all its children."""

import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

if sys.platform == "win32":
    from .windows import explain_status as explain_status
    from .windows import find_program as find_program
    from .windows import in_job as _with_children
else:
    from .posix import explain_status as explain_status
    from .posix import find_program as find_program
    from .posix import in_session as _with_children


@contextmanager
def started(
    command: Sequence[str], over: threading.Event, **options: Any
) -> Iterator[subprocess.Popen[bytes]]:
    """The program sets `over` when it ends. Leaving the block ends it.

    `options` are those of `Popen`, and must hold `env`. Raises `OSError` if it cannot start.
    """

    def wait() -> None:
        process.wait()
        over.set()

    with _with_children(command, bufsize=0, **options) as process:
        threading.Thread(target=wait, daemon=True).start()
        yield process
