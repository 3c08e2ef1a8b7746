"""What to print, and what to run then, when a program's moves could not be followed."""

import os
import re

from .._base.saving import FilePath
from .._base.spec import DebugPrint
from .problem import Problem
from .running.function import Function
from .running.program import Program
from .running.solution import Solution
from .running.source import JAVASCRIPT

# Every shell leaves these as they are, between double quotes.
_PLAIN_NAME = re.compile(r"(?!-)[\w ./:-]+")


def describe(solution: Solution, input_file: FilePath | None) -> tuple[str, str]:
    """The suffix of its source, and the arguments that name it on the command line.

    A command has no suffix, and a function no arguments.
    """
    if isinstance(solution, Function):
        return ".py", ""
    assert isinstance(solution, Program)
    options = f"--input-file {_quoted(os.fsdecode(input_file), 'NAME')} " if input_file else ""
    if not solution.source:
        return "", f"{options}-- YOUR_COMMAND"
    return solution.source.suffix, options + _quoted(solution.source.path.as_posix(), "FILE")


def advice(solution: tuple[str, str], problem: Problem, board: str, program: str | None) -> str:
    """`solution` is from `describe`, and `program` starts gridgames in a shell."""
    (suffix, arguments), sample = solution, problem.spec.debug_print
    assert sample
    lines = [
        f"To find the first wrong move, print {sample.what} {sample.when}.",
        f"For example, with your own names ({sample.legend}):",
        *(f"    {line}" for line in _code(sample, suffix)),
    ]
    if program and arguments:
        lines += ["Then run:", f"{problem.command(program, 'check', board)} --board - {arguments}"]
    else:
        lines.append("Then call check again, with this report's game as board=.")
    return "\n".join(lines)


def _code(sample: DebugPrint, suffix: str) -> list[str]:
    """It prints to standard error, which is not judged."""
    values, label = ", ".join(sample.values), sample.label
    pattern = label + " %d" * len(sample.values)
    loop = "for (int {0} = 0; {0} < {1}; {0}++)"
    if suffix == ".py":
        loop, call = "for {0} in range({1}):", f'print("{label}", {values}, file=sys.stderr)'
    elif suffix in JAVASCRIPT:
        loop, call = loop.replace("int", "let"), f'console.error("{label}", {values});'
    elif suffix == ".java":
        call = f'System.err.printf("{pattern}%n", {values});'
    else:
        call = f'fprintf(stderr, "{pattern}\\n", {values});'
    lines = [*(loop.format(name, count) for name, count in sample.loops), call]
    code = ["    " * depth + line for depth, line in enumerate(lines)]
    return ["import sys", *code] if suffix == ".py" else code


def _quoted(name: str, placeholder: str) -> str:
    if not _PLAIN_NAME.fullmatch(name):
        return placeholder
    return f'"{name}"' if " " in name else name
