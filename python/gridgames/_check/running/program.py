"""Runs a program on one input, and leaves nothing of it running."""

import errno
import os
import shutil
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from . import environment
from .attempt import MAX_KEPT, AnswerFile, Attempt, Verdict, ends_in_time
from .files import STDIN
from .languages import build
from .output import Tail, as_text
from .process import explain_status, find_program, started
from .solution import Solution
from .source import Source
from .starting import explained
from .windows import CANNOT_LOAD


@dataclass(frozen=True)
class Program(Solution):
    command: list[str]
    source: Source | None = None
    start_up: list[float] = field(default_factory=list)
    """A source's quickest run so far. On a slow laptop, starting Java takes most of the timeout."""

    def run(self, text: str, over: threading.Event) -> Attempt:
        parent = self.source.folder if self.source else None
        with TemporaryDirectory(prefix="gridgames-", dir=parent, ignore_cleanup_errors=True) as it:
            folder = Path(it).resolve()
            self._fill(folder, text)
            attempt = self._run_in(folder, over)
            if not self.source:
                return attempt
            if not (attempt.fault or attempt.output.strip()):
                attempt = replace(attempt, answer_in_file=_answer_in_file(folder, text))
        return replace(attempt, stderr=self.source.in_own_names(attempt.stderr, folder))

    def without_lines(self, numbers: set[int]) -> "Program":
        """Its source, built again with these lines empty. `ValueError` if it does not compile."""
        assert self.source
        lines = self.source.text.split("\n")
        text = "\n".join("" if at in numbers else line for at, line in enumerate(lines, 1))
        source = Source(self.source.path, Path(mkdtemp(dir=self.source.folder)), text)
        return replace(self, command=build(source), source=source, given=())

    def _fill(self, folder: Path, text: str) -> None:
        (folder / STDIN).parent.mkdir()
        (folder / STDIN).write_bytes(text.encode())
        for path in (folder / name for name in self.given):
            # Not every string in a source can be the name of a file.
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(text.encode())
        if self.source:
            shutil.copy(self.source.folder / self.source.copy, folder)

    def _run_in(self, folder: Path, over: threading.Event) -> Attempt:
        program, *arguments = self.command
        command = [find_program(program, is_command=True) or program, *arguments]
        options = {
            "cwd": folder if self.source or self.given else None,
            "env": environment.for_source(folder) if self.source else environment.for_command(),
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        began = time.monotonic()
        try:
            # A file, as the judge gave, so that fstat and mmap work on it.
            with (
                open(folder / STDIN, "rb") as stdin,
                started(command, over, stdin=stdin, **options) as process,
            ):
                output = Tail(process.stdout, on_overflow=None if self.last_line else over.set)
                stderr = Tail(process.stderr)
                in_time = ends_in_time(over, self.timeout + min(self.start_up, default=0))
        except OSError as error:
            raise explained(error, program) from None
        if process.returncode in CANNOT_LOAD:
            raise OSError(errno.ENOEXEC, CANNOT_LOAD[process.returncode], os.path.basename(program))

        printed = output.text(), stderr.text()
        if self.last_line or not output.overflowed:
            if not in_time:
                return Attempt.timed_out(self.timeout, *printed)
            if process.returncode:
                return Attempt(*printed, Verdict.CRASH, explain_status(process.returncode))
        if self.source:
            self.start_up[:] = [min([time.monotonic() - began, *self.start_up])]
        return Attempt.ended(*printed, self.last_line, cut=output.overflowed)


def _answer_in_file(folder: Path, given: str) -> AnswerFile | None:
    """A file that the program wrote, and the number on its last line."""
    for path in sorted(folder.rglob("*")):
        with suppress(OSError):
            if path.is_file() and path.stat().st_size <= MAX_KEPT:
                written = Attempt(as_text(path.read_bytes()), last_line=True)
                if written.answer is not None and written.output != given:
                    return AnswerFile(path.relative_to(folder).as_posix(), written.answer)
    return None
