"""Run your solution on boards chosen to expose mistakes, and name the mistake that it makes.

FILE is its source, in Python, C, C++, Java or JavaScript. Or give a COMMAND: it is run without a
shell, once for each board, with the board on standard input. A solution is not told the rules,
so they must be those of one of the judge's problems.
"""

import signal
from argparse import BooleanOptionalAction
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from .._check.export import export
from .._check.judge import DEFAULT_TIMEOUT, check
from .._check.problem import DEFAULT_CASES, Cases
from . import shell, streams
from .options import Parser, number


def main(arguments: Sequence[str]) -> int:
    split = arguments.index("--") if "--" in arguments else len(arguments)
    parser, command = _parser(), arguments[split + 1 :]
    parsed, spec, rules = parser.read(arguments[:split])
    if len(parsed.file) > 1:
        parser.error(
            "give one FILE, or put -- before the command: gridgames check stack -- python main.py"
        )
    if len(parsed.file) + bool(command) + (parsed.export is not None) != 1:
        parser.error("give a FILE, or else either -- COMMAND or --export DIR")
    if parsed.export is not None and parsed.board is not None:
        parser.error("--board is for a FILE or a COMMAND; it does not go with --export")
    if parsed.export is not None:
        boards = Cases(spec.game, rules, parsed.seed, parsed.cases)
        export(boards, parsed.export, progress=streams.on_terminal())
        streams.say(f"wrote {2 * len(boards):,} files to {parsed.export}")
        return 0

    names = "seed", "timeout", "cases", "last_line", "input_file", "jobs"
    options = {name: getattr(parsed, name) for name in names} | rules
    if parsed.board is not None:
        with streams.opened(parsed.board) as read:
            options["board"] = spec.game.parse(read, **rules)
    _stop_only_once()
    report = check(spec.game, command or parsed.file[0], progress=streams.on_terminal(), **options)
    # The exit status is the verdict, even if nobody reads the words.
    with suppress(BrokenPipeError):
        streams.write("\n\n".join(report._finding()).encode() + b"\n")
    for paragraph in report._advice(in_python=False, program=shell.own_command()):
        streams.say(f"\n{paragraph}")
    return 0 if report.passed else 1


def _stop_only_once() -> None:
    """A second Ctrl-C would interrupt the way out, and print a traceback."""
    is_stopping = False

    def stop(kind: int, frame: object) -> None:
        nonlocal is_stopping
        if not is_stopping:
            is_stopping = True
            raise KeyboardInterrupt

    for kind in signal.SIGINT, signal.SIGTERM:
        if signal.getsignal(kind) != signal.SIG_IGN:
            signal.signal(kind, stop)


def _parser() -> Parser:
    parser = Parser("check", __doc__, lambda spec: spec.rules)
    parser.usage = "%(prog)s GAME [OPTIONS] (FILE | -- COMMAND... | --export DIR)"
    add = parser.add_argument
    add("file", nargs="*", type=Path, metavar="FILE", help="your source file, such as Main.java")
    add(
        "--last-line",
        action=BooleanOptionalAction,
        help="judge only the last line of the output, so that debug prints pass",
    )
    add("--board", metavar="FILE", help="run only the board in this file; - is standard input")
    add("--input-file", metavar="NAME", help="also give each board in a file of this name")
    add(
        "--jobs",
        type=number,
        metavar="N",
        help="runs at once (default: all cores for a FILE, or 1)",
    )
    add("--seed", type=number, default=0, help="which boards (default: %(default)s)")
    add("--cases", type=number, default=DEFAULT_CASES, help="how many (default: %(default)s)")
    add("--timeout", type=float, default=DEFAULT_TIMEOUT, help="seconds (default: %(default)g)")
    add("--export", type=Path, metavar="DIR", help="write the boards as NAME.in and NAME.out")
    return parser
