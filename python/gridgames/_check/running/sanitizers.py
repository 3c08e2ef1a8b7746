"""Builds C or C++ again with the compiler's own checks, and puts what they find into words."""

import re
import threading
from collections.abc import Iterator

from . import loops
from .attempt import Line
from .languages import SUPPORT
from .source import Source
from .tools import run_tool
from .tracebacks import to_blame

TOO_DEEP = "The stack is full: the recursion is too deep, or a local array is too large."

_FLAGS = (
    *("-O0", "-g1", "-w", "-fsanitize=address,undefined"),
    # A harmless read past an array must not hide a later crash or loop.
    "-fsanitize-recover=address",
    # The sanitizers do not see an index that is past a vector's size, but within its capacity.
    "-D_GLIBCXX_ASSERTIONS",
    # For sample.c, which is built without it, as it would call itself.
    "-fsanitize-coverage=trace-pc",
)
_OPTIONS = {
    "ASAN_OPTIONS": "halt_on_error=0:handle_abort=1:handle_sigill=1:detect_leaks=0:print_legend=0",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}

# What a failed check of the library prints just before it aborts is a part of the finding.
_FINDING = re.compile(
    r"^(?P<words>.*runtime error: .*\n"
    r"|(?:.*(?:Assertion|terminate called).*\n(?:.*\n){0,4}?)?.*ERROR: AddressSanitizer.*\n)"
    r"(?:(?!.*(?:runtime error|ERROR): ).*\n){0,4}?(?P<calls>(?: +#\d+ .*\n)+)",
    re.M,
)
_SAMPLE = re.compile(r"^gridgames-stack\n((?: +#\d+ .*\n)+)", re.M)
# The first that matches is taken. What matches none, such as a bad alignment, is seldom a fault.
_CAUSES = {
    r"index (-?\d+) out of bounds for type '[^'\[]*\[(\d+)\]": (
        "The index {0} is outside an array of size {1}."
    ),
    r"index (-?\d+) out of bounds": "The index {0} is outside its array.",
    r"division by zero|Sanitizer: FPE": "It divides by zero.",
    r"signed integer overflow": "A number becomes too large for its type.",
    r"end of a value-returning function": (
        "This function ends with no return. Return a value, or make the function void."
    ),
    r"not a valid value for type 'bool'": "It reads a bool that was never set to true or false.",
    r"Assertion '!(this->)?empty\(\)'": "It takes an item from a container that is empty.",
    r"Assertion '.*size\(\)'|std::out_of_range": "An index is outside its container.",
    r"std::bad_alloc|std::length_error|out.of.memory|allocation-size": "It needs too much memory.",
    r"terminate called": "It throws an exception that nothing catches.",
    r"Assertion `|Assertion failed": "This assert fails.",
    r"stack-overflow": TOO_DEEP,
    r"buffer-(over|under)flow|container-overflow|insufficient space": (
        "It reads or writes outside an array or a vector."
    ),
    r"negative-size-param": "It gives a range whose end comes before its start.",
    r"use-after-free": (
        "It uses memory that was freed. A vector frees its old memory when it grows."
    ),
    r"use-after-(scope|return)": "It uses a local variable after the end of its block.",
    r"double-free|attempting free": "It frees memory that is already free, or is not its own.",
    r"(load of|store to|within|binding to|call on) null pointer": "It uses a null pointer.",
    r"Sanitizer: (SEGV|BUS|access-violation)": (
        "It uses memory that is not its own, such as by an index far outside an array."
    ),
}


def build(source: Source, over: threading.Event) -> list[str] | None:
    """Its command, or `None` if the compiler has no sanitizers, or `over` is set first."""
    # The sanitizers cannot be linked statically.
    compiler = [word for word in source.compiled_with if word != "-static"]
    sampler = [compiler[0], "-x", "c", "-c", str(SUPPORT / "sample.c"), "-o", "sample.o"]
    command = [*compiler, *_FLAGS, "sample.o", "-o", "sanitized.exe"]
    if run_tool(source, sampler).failed or run_tool(source, command, over).failed:
        return None
    return [str(source.folder / "sanitized.exe")]


def variables(wait: float | None) -> dict[str, str]:
    """The environment variables for a run of it, which takes samples after `wait` seconds."""
    if wait is None:
        return _OPTIONS
    return _OPTIONS | {"GRIDGAMES_SAMPLE": f"{wait} {loops.SECONDS_TO_SAMPLE}"}


def read_findings(stderr: str, source: Source) -> Iterator[Line]:
    for found in _FINDING.finditer(stderr.replace("\r\n", "\n")):
        words = found["words"]
        # With no tool to name the calls, only the first line of a finding has a place.
        lines = _own_lines(found["calls"], source) or _own_lines(words, source)
        cause = _cause(words)
        if lines and cause and (line := source.line(to_blame(lines, words), cause)):
            yield line


def read_samples(stderr: str, source: Source) -> list[list[int]]:
    return [_own_lines(calls, source) for calls in _SAMPLE.findall(stderr)]


def _own_lines(calls: str, source: Source) -> list[int]:
    """A source of the C library may have the same name, but not the same folder."""
    folder = rf"{re.escape(source.folder.name)}[/\\]"
    place = rf"(?:^| |{folder}){re.escape(source.path.name)}:(\d{{1,7}})"
    return [int(line) for line in re.findall(place, calls, re.M)]


def _cause(words: str) -> str | None:
    for pattern, cause in _CAUSES.items():
        if found := re.search(pattern, words):
            return cause.format(*found.groups())
    return None
