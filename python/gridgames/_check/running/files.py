"""Finds the files that a source names, such as the `input.txt` that its author tested it with."""

import re
from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import NamedTuple

from ..._base.words import printable
from .languages import Source

_STRING = r"""(?P<quote>["'`])(?P<name>(?:\\.|(?!(?P=quote))[^\\\n])*)(?P=quote)?"""
_PYTHON_TOKENS = re.compile(rf"""#.*|(?s:(\"\"\"|''').*?(?:\1|\Z))|{_STRING}""")
_OTHER_TOKENS = re.compile(rf"//.*|(?s:/\*.*?(?:\*/|\Z))|{_STRING}")
_OPENS = re.compile(r"(open|File\w*|Path|Paths?\.\w+|Stream|fstream\s+\w+)\s*[({]\s*[rf]*$")
_WRITES = re.compile(r"""\s*,\s*(mode\s*=\s*)?["'][wa]""")
_NEARBY = 60


class NamedFile(NamedTuple):
    name: str
    place: str
    """The line that names it, for a message."""
    can_be_given: bool
    """False if it is outside the program's folder, or is written to."""


def stays_inside(name: str) -> bool:
    """By the rules of Windows, which take both kinds of slash."""
    path = PureWindowsPath(name)
    return bool(path.name) and not (path.anchor or ".." in path.parts or name.startswith("~"))


def named_files(source: Source) -> Iterator[NamedFile]:
    text, lines, line, counted = source.text, source.text.split("\n"), 0, 0
    for token in (_PYTHON_TOKENS if source.copy == "main.py" else _OTHER_TOKENS).finditer(text):
        before = text[max(0, token.start() - _NEARBY) : token.start()]
        name = (token["name"] or "").replace("\\\\", "\\")
        is_file = _OPENS.search(before) or re.search(r"\.(txt|in|inp|dat)$", name, re.I)
        if not (is_file and name.isprintable() and 0 < len(name) < 250) or "/dev/" in name:
            continue
        # What comes before such a slash is the program's own folder.
        name = re.sub(r"^\$?\{.*\}[/\\]", "", name)
        if before.rstrip().endswith("+"):
            name = re.sub(r"^[/\\]", "", name)
        line, counted = line + text.count("\n", counted, token.start()), token.start()
        place = printable(f"line {line + 1} of {source.path.name}: {lines[line][:200].strip()}")
        is_written = _WRITES.match(text, token.end()) or re.search(
            r"Output|Writ|Print", before[-25:]
        )
        yield NamedFile(name, place, stays_inside(name) and not is_written)
