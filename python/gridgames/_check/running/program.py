"""Runs a program on one input, and leaves nothing of it running."""

import errno
import marshal
import os
import shutil
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

from . import environment, loops
from .attempt import MAX_KEPT, AnswerFile, Attempt, Line, Verdict, ends_in_time
from .files import STDIN
from .languages import build, through_script
from .output import Drained, Kept, Printed, as_text
from .process import explain_status, find_program, started
from .solution import WATCHED_SHARE, Solution, Watch
from .source import Source
from .starting import explained
from .tracebacks import error_line
from .watching.watcher import Watched
from .windows import CANNOT_LOAD


class _Run(NamedTuple):
    attempt: Attempt
    stdout: Kept
    stderr: Kept


@dataclass(frozen=True)
class Program(Solution):
    command: list[str]
    source: Source | None = None
    start_up: list[float] = field(default_factory=list)
    """A source's quickest run so far. On a slow laptop, starting Java takes most of the timeout."""
    variables: dict[str, str] = field(default_factory=dict)
    """More environment variables."""

    def run(self, text: str, over: threading.Event) -> Attempt:
        return self._run(text, over, stops_flood=not self.last_line).attempt

    def printed(self, text: str, seconds: float) -> Printed:
        return Printed.of(*self._run_again(text, seconds))

    def watched(self, text: str, seconds: float) -> Watch | None:
        if not ((source := self.source) and source.suffix == ".py"):
            return None
        file = Path(mkdtemp(dir=source.folder)) / "watched"
        script = Path(__file__).with_name("watching") / "start.py"
        command = through_script(self.command, script, str(file), str(WATCHED_SHARE * seconds))
        result = replace(self, command=command)._run_again(text, seconds).attempt.result
        if result is Verdict.TIMEOUT or not file.exists():
            return None
        watched = Watched(*marshal.loads(file.read_bytes()))
        return Watch(watched, result, lambda _, number: source.line(number))

    def errors(self, text: str, seconds: float) -> str:
        """Runs it once more, for at most `seconds`, and gives the end of its standard error."""
        return self._run_again(text, seconds).attempt.stderr

    def find_loop(self, text: str, wait: float, seconds: float) -> list[Line]:
        if not (self.source and (command := loops.with_sampler(self.command, self.source, wait))):
            return []
        samples = loops.read_samples(replace(self, command=command).errors(text, seconds))
        return self.source.lines(loops.loop_lines(samples))

    def without_lines(self, numbers: set[int]) -> "Program":
        """Its source, built again with these lines empty. `ValueError` if it does not compile."""
        assert self.source
        lines = self.source.text.split("\n")
        text = "\n".join("" if at in numbers else line for at, line in enumerate(lines, 1))
        source = Source(self.source.path, Path(mkdtemp(dir=self.source.folder)), text)
        return replace(self, command=build(source), source=source, given=())

    def _run_again(self, text: str, seconds: float) -> _Run:
        program = replace(self, timeout=seconds, start_up=[])
        return program._run(text, threading.Event(), stops_flood=False)

    def _run(self, text: str, over: threading.Event, stops_flood: bool) -> _Run:
        parent = self.source.folder if self.source else None
        with TemporaryDirectory(prefix="gridgames-", dir=parent, ignore_cleanup_errors=True) as it:
            folder = Path(it).resolve()
            self._fill(folder, text)
            run = self._run_in(folder, over, stops_flood)
            if not self.source:
                return run
            attempt = run.attempt
            if not (attempt.fault or attempt.output.strip()):
                attempt = replace(attempt, answer_in_file=_answer_in_file(folder, text))
        attempt = replace(attempt, stderr=self.source.in_own_names(attempt.stderr, folder))
        # An error in a second thread does not change the exit status.
        if attempt.result in (Verdict.CRASH, Verdict.NO_OUTPUT):
            attempt = replace(attempt, line=error_line(attempt.stderr, self.source))
        return run._replace(attempt=attempt)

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

    def _run_in(self, folder: Path, over: threading.Event, stops_flood: bool) -> _Run:
        program, *arguments = self.command
        command = [find_program(program, is_command=True) or program, *arguments]
        usual = environment.for_source(folder) if self.source else environment.for_command()
        options = {
            "cwd": folder if self.source or self.given else None,
            "env": usual | self.variables,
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
                output = Drained(process.stdout, on_overflow=over.set if stops_flood else None)
                stderr = Drained(process.stderr)
                in_time = ends_in_time(over, self.timeout + min(self.start_up, default=0))
        except OSError as error:
            raise explained(error, program) from None
        if process.returncode in CANNOT_LOAD:
            raise OSError(errno.ENOEXEC, CANNOT_LOAD[process.returncode], os.path.basename(program))

        printed = output.text(), stderr.text()
        if self.last_line or not output.overflowed:
            if not in_time:
                return _Run(Attempt.timed_out(self.timeout, *printed), output, stderr)
            if process.returncode:
                cause = explain_status(process.returncode)
                return _Run(Attempt(*printed, Verdict.CRASH, cause), output, stderr)
        if self.source:
            self.start_up[:] = [min([time.monotonic() - began, *self.start_up])]
        return _Run(Attempt.ended(*printed, self.last_line, cut=output.overflowed), output, stderr)


def _answer_in_file(folder: Path, given: str) -> AnswerFile | None:
    """A file that the program wrote, and the number on its last line."""
    for path in sorted(folder.rglob("*")):
        with suppress(OSError):
            if path.is_file() and path.stat().st_size <= MAX_KEPT:
                written = Attempt(as_text(path.read_bytes()), last_line=True)
                if written.answer is not None and written.output != given:
                    return AnswerFile(path.relative_to(folder).as_posix(), written.answer)
    return None
