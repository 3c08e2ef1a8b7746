"""Reads in the errors of compilers and runtimes what a program did not find."""

import os
import re
import sys

from ..._base.words import printable
from .files import NamedFile
from .source import Source

_MISSING_FILE = [
    r"No such file or directory: '(.+)'",  # Python
    r"FileNotFoundException: (.+) \(",  # Java
    r"NoSuchFileException: (.+)",
    r"ENOENT: no such file or directory, \w+ '(.+)'",  # Node.js
]
_MISSING_CODE = [
    r"No module named '([^'.]+)",  # Python
    r"error: (.+): No such file",  # GCC
    r"error: '(.+)' file not found",  # Clang
    r"symbol: +(?:class|variable) ([A-Z]\S*)",  # Java
    r"error: package ([^\s.]+)\S* does not exist",
    r"Cannot find module '(.+?)'",  # Node.js
]


def missing_files(errors: str, source: Source) -> list[NamedFile]:
    names = _found(_MISSING_FILE, errors)
    lines = re.findall(rf'{re.escape(source.path.name)}(?:", line |:)(\d{{1,7}})', errors) or [0]
    # Python prints the innermost call last, and the others print it first.
    line = int(lines[-1] if source.suffix == ".py" else lines[0])
    return [NamedFile(name.replace("\\\\", "\\"), line) for name in names]


def missing_helper(errors: str, source: Source) -> str | None:
    """What to do about code that the program did not find, though it is not the program's fault."""
    for name in _found(_MISSING_CODE, errors):
        for helper in f"{name}{source.suffix}", name:
            if helper != source.path.name and os.path.exists(source.path.parent / helper):
                return (
                    f"{source.name} uses {printable(helper)}, which is beside it. Only one file is "
                    f"checked, as a judge takes only one.\nCopy the code that it needs into "
                    f"{source.name}."
                )
        if source.suffix == ".py" and name in sys.stdlib_module_names:
            return (
                f"{source.name} imports {name}, which Python does not have on this computer.\n"
                "To check it here, remove the lines that use it."
            )
    return None


def _found(patterns: list[str], errors: str) -> list[str]:
    names = (name.strip() for pattern in patterns for name in re.findall(pattern, errors))
    return [name for name in dict.fromkeys(names) if name.isprintable()]
