"""Finds the files that a program may use, such as the `input.txt` that its author tested it with.

A string in a source is only a guess. A run must show that the file is needed before it is blamed.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import NamedTuple

# The judge ran programs in the root folder, so this name was their standard input too.
STDIN = "dev/stdin"

_STRING = r"""(?P<quote>["'`])(?P<name>(?:\\.|(?!(?P=quote))[^\\\n])*)(?P=quote)?"""
_PYTHON_TOKENS = re.compile(rf"""#.*|(?s:(\"\"\"|''').*?(?:\1|\Z))|{_STRING}""")
_OTHER_TOKENS = re.compile(rf"//.*|(?s:/\*.*?(?:\*/|\Z))|{_STRING}")
_OPENS = re.compile(r"(open|File\w*|Path|Paths?\.\w+|Stream|fstream\s+\w+)\s*[({]\s*[rf]*$")
_ENDS_AS_A_FILE = re.compile(rf"(\.(txt|in|inp|dat|out)|{STDIN})$", re.I)
_NEARBY = 60


class NamedFile(NamedTuple):
    name: str
    line: int
    """The line that names it, from 1. It is 0 if that is not known."""
    span: tuple[int, int] = (0, 0)
    """Where the name is in the source."""


def stays_inside(name: str) -> bool:
    """By the rules of Windows, which take both kinds of slash."""
    path = PureWindowsPath(name)
    return bool(path.name) and not (path.anchor or ".." in path.parts or name.startswith("~"))


def named_files(text: str, is_python: bool) -> list[NamedFile]:
    strings = list(_strings(text, _PYTHON_TOKENS if is_python else _OTHER_TOKENS))
    names = {
        file.name
        for file, before in strings
        if (_OPENS.search(before) or _ENDS_AS_A_FILE.search(file.name)) and _is_path(file.name)
    }
    return [file for file, _ in strings if file.name in names]


def inside_names(files: list[NamedFile]) -> dict[str, str]:
    """A name in the program's folder for each path that leaves it.

    The judge had no such file, and the user's own must be neither read nor written over.
    """
    outside = dict.fromkeys(file.name for file in files if not stays_inside(file.name))
    return {
        name: STDIN if name.endswith(STDIN) else f"outside-{number}.txt"
        for number, name in enumerate(outside, 1)
    }


def _strings(text: str, tokens: re.Pattern[str]) -> Iterator[tuple[NamedFile, str]]:
    """Each string outside the comments, with the code just before it."""
    line, counted = 1, 0
    for token in tokens.finditer(text):
        if not token["name"]:
            continue
        start, end = token.span("name")
        line, counted = line + text.count("\n", counted, start), start
        before = text[max(0, token.start() - _NEARBY) : token.start()]
        # What comes before such a slash is the program's own folder.
        folder = r"(/|\\\\?)" if before.rstrip().endswith("+") else r"\$?\{.*\}(/|\\\\?)"
        if in_folder := re.match(folder, token["name"]):
            start += in_folder.end()
        yield NamedFile(text[start:end].replace("\\\\", "\\"), line, (start, end)), before


def _is_path(name: str) -> bool:
    """Not of a device that this system has."""
    if name == f"/{STDIN}":
        return sys.platform == "win32"
    if name.startswith(("/dev/", "/proc/")):
        return False
    return name.isprintable() and len(name) < 250 and bool(PureWindowsPath(name).name)
