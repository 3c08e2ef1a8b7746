"""What differs between sh, cmd and PowerShell."""

import errno
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator


def expanded(arguments: Iterable[str]) -> Iterator[str]:
    """The shells of Windows leave `*` and `?` to the program. No name there can hold them."""
    for argument in arguments:
        is_pattern = re.match("(?!-).*[*?]", os.path.splitdrive(argument)[1])
        yield from _matches(argument) if sys.platform == "win32" and is_pattern else [argument]


def _matches(pattern: str) -> list[str]:
    import glob

    if not (names := glob.glob(pattern.replace("[", "[[]"))):
        raise FileNotFoundError(errno.ENOENT, "No such file", pattern)
    return sorted(names)


def own_command() -> str:
    """What to type to start gridgames. On Windows, pip's programs are seldom on the PATH."""
    import shlex

    if shutil.which("gridgames"):
        return "gridgames"
    if sys.platform != "win32":
        return f"{shlex.quote(sys.executable)} -m gridgames"
    # No way to quote a program's path suits both cmd and PowerShell.
    path = sys.executable.replace("\\", "/")
    python = path if re.fullmatch(r"[\w.:/-]+", path) else "py" if shutil.which("py") else "python"
    return f"{python} -m gridgames"
