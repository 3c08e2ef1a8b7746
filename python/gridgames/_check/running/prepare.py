"""Turns what the user gave, a function, a command or a source file, into a `Solution`."""

import numbers
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..._native import cores, counted, flag, show
from .files import stays_inside
from .function import Function, takes_text
from .languages import build, read_source
from .program import Program
from .solution import Solution

_LONGEST_TIMEOUT = 86_400
_MAX_JOBS = 1024


@contextmanager
def prepare(
    solver: object, timeout: float, last_line: object, input_file: object, jobs: object
) -> Iterator[Solution]:
    """The arguments are those of `check`. A source file is built, and removed after the block."""
    timeout, given = _seconds(timeout), () if input_file is None else (_file_name(input_file),)
    is_source = isinstance(solver, str | os.PathLike) and not _is_command_line(solver)
    last_printed_line = last_line is None or flag("last_line", last_line)
    last_line = is_source if last_line is None else flag("last_line", last_line)
    if jobs is None:
        # Run in parallel only if each run has its own folder.
        jobs = cores() if is_source else 1
    jobs = min(counted("jobs", jobs, _MAX_JOBS), max(cores(), 8))
    program = Program([], timeout=timeout, last_line=last_line, jobs=jobs, given=given)
    if callable(solver):
        if given:
            raise ValueError(
                "input_file is for programs; a function gets the board as its argument"
            )
        yield Function(
            solver, takes_text(solver), last_printed_line, timeout=timeout, last_line=last_line
        )
    elif isinstance(solver, str | os.PathLike) and is_source:
        with TemporaryDirectory(prefix="gridgames-", ignore_cleanup_errors=True) as folder:
            source = read_source(Path(solver), Path(folder).resolve())
            yield replace(program, command=build(source), source=source)
    elif isinstance(solver, Sequence) and not isinstance(solver, str) and _are_arguments(solver):
        name, *arguments = map(os.fspath, solver)
        if given:
            # It runs in another folder, and must still find its own files.
            own = [it for it in arguments if os.path.exists(it) and it not in given]
            arguments = [os.path.abspath(it) if it in own else it for it in arguments]
        yield replace(program, command=[name, *arguments])
    else:
        raise TypeError(
            f"solver is {show(solver)}; it must be a function, the path of a source file, "
            "or a list of arguments such as ['python', 'main.py']"
        )


def _seconds(timeout: float) -> float:
    if not isinstance(timeout, numbers.Real):
        raise TypeError(f"timeout is {show(timeout)}; it must be a number of seconds")
    if not 0 < timeout <= _LONGEST_TIMEOUT:
        raise ValueError(
            f"timeout is {show(timeout)}; it must be above 0 and at most {_LONGEST_TIMEOUT} seconds"
        )
    return float(timeout)


def _file_name(given: object) -> str:
    if not isinstance(given, str | os.PathLike):
        raise TypeError(f"input_file is {show(given)}; it must be a name such as 'input.txt'")
    name = str(os.fspath(given))
    if not (stays_inside(name) and name.isprintable()):
        raise ValueError(
            f"input_file is {show(name)}; it must be a name inside the program's folder, "
            "such as 'input.txt'"
        )
    return name


def _is_command_line(solver: object) -> bool:
    if not isinstance(solver, str) or os.path.exists(solver):
        return False
    return " " in solver and not os.path.dirname(solver.split(" ")[0])


def _are_arguments(items: Sequence[object]) -> bool:
    return bool(items) and all(isinstance(item, str | os.PathLike) for item in items)
