"""The command line. Each command is a module here with a `main(arguments)`, loaded when chosen."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence

from .._native import SearchLimitError, __version__

_COMMANDS = {
    "solve": "print each board's answer, as the judge expects it",
    "generate": "print seeded random boards",
    "trace": "print every move of a game, or save it as a web page",
    "sweep": "solve any number of seeded boards and summarise the answers",
    "check": "test your own solution, and name its mistake",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0; 1 when `check` finds a fault; 2 for bad input; 130 on Ctrl-C."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    command = _parser().parse_args(arguments[:1]).command
    status = 0
    try:
        if sys.stdout is None:
            raise OSError("standard output is closed")
        status = int(importlib.import_module(f".{command}", __name__).main(arguments[1:]))
        sys.stdout.flush()
    except BrokenPipeError:
        pass
    except KeyboardInterrupt:
        status = 130
    except (ValueError, OSError, MemoryError, ImportError, SearchLimitError) as error:
        print(f"gridgames {command}: {_explain(error)}", file=sys.stderr)
        status = 2
    else:
        return status
    _settle_output()
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gridgames",
        description="The stack game (Baekjoon 17837) and the shark game (19236).",
        epilog="gridgames COMMAND --help says more.",
    )
    parser.add_argument("--version", action="version", version=f"gridgames {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error) or "not enough memory"


def _settle_output() -> None:
    """Python flushes again at exit, and would complain if the pipe is closed or the disk full."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
