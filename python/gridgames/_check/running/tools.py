"""Finds and runs compilers. What goes wrong here is never a verdict on a program."""

import errno
import subprocess
import threading
from collections.abc import Sequence
from typing import NamedTuple

from ..._base.words import printable
from . import environment
from .attempt import ends_in_time
from .missing import missing_helper
from .output import as_text
from .process import find_program, started
from .source import Source

_SECONDS_TO_COMPILE = 120
_SHOWN_LINES = 30


class ToolResult(NamedTuple):
    failed: bool
    messages: str


def find_tool(*names: str, install: str) -> str:
    for name in names:
        if found := find_program(name):
            return found
    raise FileNotFoundError(errno.ENOENT, f"{names[0]} is not on the PATH; install {install}")


def run_tool(
    source: Source, command: Sequence[str], over: threading.Event | None = None
) -> ToolResult:
    """Setting `over` ends the tool, which has then failed."""
    folder, over = source.folder, over or threading.Event()
    log = folder / "messages.log"
    with log.open("wb") as file:
        streams = {"stdin": subprocess.DEVNULL, "stdout": file, "stderr": file}
        with started(command, over, cwd=folder, env=environment.for_tool(folder), **streams) as it:
            if not ends_in_time(over, _SECONDS_TO_COMPILE):
                raise ValueError(f"{source.name} did not compile in {_SECONDS_TO_COMPILE} s")
    return ToolResult(it.returncode != 0, as_text(log.read_bytes()))


def compile_error(source: Source, result: ToolResult) -> ValueError:
    messages = source.in_own_names(result.messages, source.folder)
    lines = [f"{source.name} does not compile:", *_first_lines(messages)]
    if helper := missing_helper(messages, source):
        lines.append(helper)
    return ValueError("\n".join(lines))


def broken_tool(tool: str, result: ToolResult, install: str) -> OSError:
    headline = f"{printable(tool)} does not work; repair it, or install {install}"
    return OSError("\n".join([headline, *_first_lines(result.messages)]))


def _first_lines(messages: str) -> list[str]:
    return [line[:300] for line in printable(messages).splitlines()[:_SHOWN_LINES]]
