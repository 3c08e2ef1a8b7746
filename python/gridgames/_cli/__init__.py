"""The command line. Each command is a module here with a `main(arguments)`, loaded when chosen."""

import argparse
import importlib
import sys
from collections.abc import Sequence

from .._base.words import spelled_out
from .._native import SearchLimitError, __version__
from . import streams
from .options import PlainParser

_COMMANDS = {
    "solve": "print each board's answer, as the judge expects it",
    "generate": "print seeded random boards",
    "trace": "print every move of a game, or save it as a web page, a GIF or an SVG",
    "sweep": "solve any number of seeded boards and summarise the answers",
    "check": "test your own solution, and name its mistake",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0; 1 when `check` finds a fault; 2 for bad input; 130 on Ctrl-C."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    try:
        return _run(_parser().parse_args(arguments[:1]).command, arguments[1:])
    finally:
        streams.settle()


def _run(command: str, arguments: Sequence[str]) -> int:
    try:
        if sys.stdout is None:
            raise OSError("standard output is closed")
        return int(importlib.import_module(f".{command}", __name__).main(arguments))
    except BrokenPipeError:
        return 0
    except KeyboardInterrupt as interrupt:
        if interrupt.args:
            streams.say(f"gridgames {command}: {interrupt}")
        return 130
    except (ValueError, OSError, MemoryError, ImportError, SearchLimitError) as error:
        streams.say(f"gridgames {command}: {_explain(error)}")
        return 2


def _parser() -> argparse.ArgumentParser:
    parser = PlainParser(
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
        name = f"{spelled_out(str(error.filename))}: " if error.filename else ""
        return name + error.strerror
    return str(error) or "not enough memory"
