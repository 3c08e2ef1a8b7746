"""Tells the user's Python code from that of libraries, and from ours."""

import linecache
import os
import sysconfig
from pathlib import Path
from types import CodeType

from .attempt import Line

_PACKAGE = f"{Path(__file__).parents[2]}{os.sep}"
_LIBRARIES = _PACKAGE, sysconfig.get_path("stdlib") + os.sep, "<frozen "


def is_ours(file: str) -> bool:
    return file.startswith(_PACKAGE)


def is_users(file: str) -> bool:
    is_installed = "site-packages" in file or "dist-packages" in file
    return not (is_installed or file.startswith(_LIBRARIES))


def line_of(code: CodeType, number: int, cause: str = "") -> Line:
    """A notebook's cell has no file that its user would know."""
    file = code.co_filename
    where = f" of {os.path.basename(file)}" if os.path.isfile(file) else f", in {code.co_name}"
    return Line(number, f"line {number}{where}", linecache.getline(file, number), cause)
