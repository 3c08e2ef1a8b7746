"""Reads the user's own line out of the error that Python, Java or Node.js printed."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar
from urllib.parse import unquote

from .attempt import Line
from .source import Source

T = TypeVar("T")

_PYTHON_ERROR = re.compile(
    r"^Traceback \(most recent call last\):\n(?P<calls>(?: .*\n)+)(?P<error>.+)", re.M
)
_OTHER_ERROR = re.compile(
    r'^(?:Exception in thread ".*?" |Caused by: )?(?P<error>\S.*)\n(?P<calls>(?:[ \t]+at .*\n)+)',
    re.M,
)
_JAVA_CALL = re.compile(r"at (?!javax?\.|jdk\.|sun\.)[^(]*\((.+):(\d{1,7})\)$", re.M)
_NODE_CALL = re.compile(r"at (.+):(\d{1,7}):\d+\)?(?: \{)?$", re.M)
_TOO_DEEP = re.compile(r"RecursionError|StackOverflowError|Maximum call stack|stack-overflow")


def error_line(stderr: str, source: Source) -> Line | None:
    """Of the last error in `stderr`, which already has the user's own name for the file."""
    pattern = _PYTHON_ERROR if source.suffix == ".py" else _OTHER_ERROR
    for found in reversed(list(pattern.finditer(stderr.replace("\r\n", "\n")))):
        if lines := _own_lines(found["calls"], source):
            return source.line(to_blame(lines, found["error"]), found["error"])
    return None


def to_blame(calls: Sequence[T], error: str) -> T:
    """The first of the `calls`, which is the innermost. In a recursion, the one that repeats."""
    return Counter(calls).most_common(1)[0][0] if _TOO_DEEP.search(error) else calls[0]


def _own_lines(calls: str, source: Source) -> list[int]:
    """The innermost comes first."""
    name = source.path.name
    if source.suffix == ".py":
        lines = re.findall(rf'^  File "{re.escape(name)}", line (\d{{1,7}})', calls, re.M)
        return [int(line) for line in reversed(lines)]
    if source.suffix == ".java":
        return [int(line) for file, line in _JAVA_CALL.findall(calls) if file == name]
    # A module's file is named by a URL.
    places = _NODE_CALL.findall(calls)
    return [int(line) for at, line in places if at.endswith(name) or unquote(at).endswith(name)]
