"""Why a command did not start. The system says "No such file" even of files that exist."""

import errno
import os
import sys
from pathlib import Path

from .languages import is_source


def explained(error: OSError, program: str) -> OSError:
    return type(error)(error.errno, _cause(program, error) or error.strerror or str(error), program)


def _cause(program: str, error: OSError) -> str | None:
    if not os.path.isfile(program):
        if os.path.exists(program):
            return "is a folder, not a program"
        if " " in program and not os.path.dirname(program.split(" ")[0]):
            return "no program has this whole name; give each word as an argument, with no quotes"
        return None if os.path.dirname(program) else "no program of this name is on the PATH"
    as_source = "is a source file, not a command; leave out the -- and give only the file"
    if sys.platform == "win32":
        if is_source(Path(program)):
            return as_source
        return "is not a program that Windows can run" if error.errno == errno.ENOEXEC else None
    if not os.access(program, os.R_OK):
        return None
    with open(program, "rb") as file:
        first_line = file.readline(200)
    is_script, is_allowed = first_line.startswith(b"#!"), os.access(program, os.X_OK)
    if is_script and is_allowed and first_line.endswith(b"\r\n"):
        return "its first line ends with CRLF, as on Windows; save it with LF line ends"
    if is_source(Path(program)) and not (is_script and is_allowed and os.path.dirname(program)):
        return as_source
    if not os.path.dirname(program):
        return f"is in this folder, but not on the PATH; write .{os.sep}{program}"
    if not is_allowed:
        return "has no permission to run; give it that with chmod +x"
    return "the program named on its first line is not found" if is_script else None
