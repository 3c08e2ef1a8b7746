"""A function, a command or a source file, made ready to run."""

import os
import shutil
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from .._base.arguments import show
from .attempt import Attempt
from .command import run_command
from .files import NamedFile, named_files, stays_inside
from .function import call_function
from .languages import Source
from .starting import explained

_PREFIX = "gridgames-"


@dataclass(frozen=True)
class Function:
    function: Callable[[str], object]
    timeout: float
    last_line: bool

    def __call__(self, board: str, over: threading.Event) -> Attempt:
        return call_function(self.function, self.timeout, board, over, self.last_line)


@dataclass
class _StartUp:
    """A source's quickest run so far. On a slow laptop, starting Java takes most of the timeout."""

    seconds: float = 0

    def note(self, seconds: float) -> None:
        self.seconds = min(self.seconds or seconds, seconds)


@dataclass(frozen=True)
class Program:
    command: list[str]
    timeout: float
    last_line: bool
    files: list[NamedFile] = field(default_factory=list)
    source: Source | None = None
    named: list[NamedFile] = field(default_factory=list)
    """The files that the source names. Only those among `files` get the board."""
    start_up: _StartUp = field(default_factory=_StartUp)

    def __call__(self, board: str, over: threading.Event) -> Attempt:
        if not (self.source or self.files):
            return self._run(board, over, None)
        with TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as scratch:
            # One level down, so that `../input.txt` finds nothing of anyone else's.
            folder = Path(scratch).resolve() / "run"
            folder.mkdir()
            for path in (folder / file.name for file in self.files if file.can_be_given):
                # Not every string in a source can be the name of a file.
                with suppress(OSError):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(board.encode())
            if self.source:
                shutil.copy(self.source.folder / self.source.copy, folder)
            attempt = self._run(board, over, folder)
        stderr = attempt.stderr.replace(f"{folder}{os.sep}", "")
        return replace(attempt, stderr=self.source.in_own_name(stderr) if self.source else stderr)

    @property
    def can_be_given_more(self) -> bool:
        return len(self.with_named_files().files) > len(self.files)

    def with_named_files(self) -> "Program":
        files = {file.name: file for file in reversed(self.named) if file.can_be_given}
        return replace(self, files=list(({it.name: it for it in self.files} | files).values()))

    def without(self, name: str) -> "Program":
        return replace(self, files=[file for file in self.files if file.name != name])

    def _run(self, board: str, over: threading.Event, folder: Path | None) -> Attempt:
        program, *arguments = self.command
        # Windows would look beside this Python before it looks on the PATH, and for no `.bat`.
        found = shutil.which(program)
        command = [os.path.abspath(found) if found else program, *arguments]
        began, extra = time.monotonic(), self.start_up.seconds
        try:
            attempt = run_command(command, self.timeout, board, over, self.last_line, folder, extra)
        except OSError as error:
            raise explained(error, program) from None
        if self.source and not attempt.fault:
            self.start_up.note(time.monotonic() - began)
        return attempt


@contextmanager
def made_ready(
    solver: object, timeout: float, last_line: bool | None, input_file: object
) -> Iterator[Function | Program]:
    files = [] if input_file is None else [_input_file(input_file)]
    if callable(solver):
        if files:
            raise ValueError(
                "input_file is for programs; a function gets the board as its argument"
            )
        yield Function(solver, timeout, bool(last_line))
    elif isinstance(solver, str | os.PathLike) and not _is_command_line(solver):
        with TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as folder:
            source = Source.read(Path(solver), Path(folder).resolve())
            command = source.build()
            named = list(named_files(source))
            files = [
                next((it for it in named if it.can_be_given and it.name == file.name), file)
                for file in files
            ]
            yield Program(command, timeout, last_line is not False, files, source, named)
    elif isinstance(solver, Sequence) and not isinstance(solver, str) and _are_arguments(solver):
        command = [os.fspath(item) for item in solver]
        if files:
            # It runs in another folder, and must still find its own files.
            own = [it for it in command[1:] if os.path.exists(it) and it != files[0].name]
            command[1:] = [os.path.abspath(it) if it in own else it for it in command[1:]]
        yield Program(command, timeout, bool(last_line), files)
    else:
        raise TypeError(
            f"solver is {show(solver)}; it must be a function, the path of a source file, "
            "or a list of arguments such as ['python', 'main.py']"
        )


def _input_file(given: object) -> NamedFile:
    if not isinstance(given, str | os.PathLike):
        raise TypeError(f"input_file is {show(given)}; it must be a name such as 'input.txt'")
    name = os.fspath(given)
    if not (stays_inside(name) and name.isprintable()):
        raise ValueError(
            f"input_file is {show(name)}; it must be a name inside the program's folder, "
            "such as 'input.txt'"
        )
    return NamedFile(name, "the line that opens it", can_be_given=True)


def _is_command_line(solver: object) -> bool:
    if not isinstance(solver, str) or os.path.exists(solver):
        return False
    return " " in solver and not os.path.dirname(solver.split(" ")[0])


def _are_arguments(items: Sequence[object]) -> bool:
    return bool(items) and all(isinstance(item, str | os.PathLike) for item in items)
