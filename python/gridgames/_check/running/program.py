"""Runs a program on one input, and leaves nothing of it running."""

import os
import shutil
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from .attempt import Attempt, Verdict, ends_in_time
from .languages import Source
from .output import Tail
from .process import explain_status, started
from .solution import Solution
from .starting import explained


@dataclass(frozen=True)
class Program(Solution):
    command: list[str]
    source: Source | None = None
    start_up: list[float] = field(default_factory=list)
    """A source's quickest run so far. On a slow laptop, starting Java takes most of the timeout."""

    def run(self, text: str, over: threading.Event) -> Attempt:
        """Not for the main thread, where Ctrl-C could come just as the program starts."""
        if not (self.source or self.given):
            return self._run_in(None, text, over)
        with TemporaryDirectory(prefix="gridgames-", ignore_cleanup_errors=True) as scratch:
            # One level down, so that `../input.txt` finds nothing of anyone else's.
            folder = Path(scratch).resolve() / "run"
            folder.mkdir()
            for path in (folder / name for name in self.given):
                # Not every string in a source can be the name of a file.
                with suppress(OSError):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(text.encode())
            if self.source:
                shutil.copy(self.source.folder / self.source.copy, folder)
            attempt = self._run_in(folder, text, over)
        stderr = attempt.stderr.replace(f"{folder}{os.sep}", "")
        return replace(attempt, stderr=self.source.in_own_name(stderr) if self.source else stderr)

    def _run_in(self, folder: Path | None, text: str, over: threading.Event) -> Attempt:
        program, *arguments = self.command
        # Windows would look beside this Python before it looks on the PATH, and for no `.bat`.
        found = shutil.which(program)
        command = [os.path.abspath(found) if found else program, *arguments]
        began, pipe = time.monotonic(), subprocess.PIPE
        try:
            with started(command, text, over, stdout=pipe, stderr=pipe, cwd=folder) as process:
                output = Tail(process.stdout, on_overflow=None if self.last_line else over.set)
                stderr = Tail(process.stderr)
                in_time = ends_in_time(over, self.timeout + min(self.start_up, default=0))
        except OSError as error:
            raise explained(error, program) from None

        printed = output.text(), stderr.text()
        if self.last_line or not output.overflowed:
            if not in_time:
                return Attempt.timed_out(self.timeout, *printed)
            if process.returncode:
                return Attempt(*printed, Verdict.CRASH, explain_status(process.returncode))
        if self.source:
            self.start_up[:] = [min([time.monotonic() - began, *self.start_up])]
        return Attempt.ended(*printed, self.last_line, cut=output.overflowed)
