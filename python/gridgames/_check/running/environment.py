"""The environment variables that a program gets. The judge had none of the user's settings."""

import os
from pathlib import Path

# Without these a program may not find its libraries, or on Windows may not start.
_NEEDED = "PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "SYSTEMROOT", "WINDIR", "COMSPEC"
# These put colour codes around an answer.
_COLORS = "FORCE_COLOR", "CLICOLOR_FORCE"


def for_source(folder: Path) -> dict[str, str]:
    needed = {name: os.environ[name] for name in _NEEDED if name in os.environ}
    return needed | _our_settings(folder)


def for_tool(folder: Path) -> dict[str, str]:
    """A compiler may need any variable, if a version manager or an SDK is behind it.

    Only those that add options are left out, such as `JAVA_TOOL_OPTIONS` and `NODE_OPTIONS`.
    """
    kept = {name: it for name, it in for_command().items() if not name.endswith("_OPTIONS")}
    return kept | _our_settings(folder)


def for_command() -> dict[str, str]:
    """On Windows, Python can print any script to a console, but crashes on most in a pipe."""
    kept = {name: it for name, it in os.environ.items() if name not in _COLORS}
    return {"PYTHONIOENCODING": "utf-8"} | kept


def _our_settings(folder: Path) -> dict[str, str]:
    """Names of files may be in any script, and temporary files are removed with `folder`."""
    temporary = dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(folder))
    return {"LC_ALL": "C.UTF-8", "LANGUAGE": "en", **temporary}
