"""What differs between sh, cmd and PowerShell."""

import errno
import glob
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable, Iterator


def expanded(arguments: Iterable[str]) -> Iterator[str]:
    """The shells of Windows leave `*` and `?` to the program. No name there can hold them."""
    for argument in arguments:
        is_pattern = re.match("(?!-).*[*?]", os.path.splitdrive(argument)[1])
        if sys.platform != "win32" or not is_pattern:
            yield argument
        elif names := glob.glob(argument.replace("[", "[[]")):
            yield from sorted(names)
        else:
            raise FileNotFoundError(errno.ENOENT, "No such file", argument)


def own_command() -> str:
    """What to type to start gridgames. On Windows, pip's programs are seldom on the PATH."""
    if shutil.which("gridgames"):
        return "gridgames"
    if sys.platform != "win32":
        return f"{shlex.quote(sys.executable)} -m gridgames"
    # No way to quote a program's path suits both cmd and PowerShell.
    path = sys.executable.replace("\\", "/")
    python = path if re.fullmatch(r"[\w.:/-]+", path) else "py" if shutil.which("py") else "python"
    return f"{python} -m gridgames"
