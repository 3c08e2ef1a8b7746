"""Programs on Linux and macOS: sessions, and the signals that end a program."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from .stack import large_stack

# Children inherit this variable, even those that start a session of their own.
_MARK = "GRIDGAMES_RUN"

if sys.platform != "win32":
    import psutil

    def explain_status(status: int) -> str:
        if status > 0:
            return f"exit status {status}"
        return f"signal {-status}, {signal.strsignal(-status)}"

    def find_program(name: str, is_command: bool = False) -> str | None:
        found = shutil.which(name)
        return found and os.path.abspath(found)

    @contextmanager
    def in_session(
        command: Sequence[str], env: Mapping[str, str], **options: Any
    ) -> Iterator[subprocess.Popen[bytes]]:
        older, mark = set(psutil.pids()), os.urandom(8).hex()
        with large_stack():
            process = subprocess.Popen(
                command, start_new_session=True, env={**env, _MARK: mark}, **options
            )
        try:
            yield process
        finally:
            # The group may be gone; on macOS, one that holds only dead processes refuses signals.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            _kill_children(process.pid, mark, older)

    def _kill_children(session: int, mark: str, older: set[int]) -> None:
        """For those that left the group. One may start another while they are being looked for."""
        seen, found_one = set(older), True
        while found_one:
            new, found_one = set(psutil.pids()) - seen, False
            seen |= new
            for pid in new:
                with suppress(OSError, psutil.Error):
                    if os.getsid(pid) == session or _mark_of(pid) == mark:
                        found_one = True
                        os.kill(pid, signal.SIGKILL)

    def _mark_of(pid: int) -> str | None:
        return psutil.Process(pid).environ().get(_MARK)
