"""Run your solution on boards chosen to expose mistakes, and shrink the first that it fails.

COMMAND is run without a shell, once for each board, with the board on standard input. It is
not told the rules, so they must be those of one of the judge's problems.
"""

import signal
import sys
from argparse import SUPPRESS
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from .._base.progress import progress_bar
from .._check.cases import DEFAULT_CASES, Cases
from .._check.export import export
from .._check.judge import DEFAULT_TIMEOUT, check
from .._check.problem import Problem
from . import streams
from .options import Parser, number


def main(arguments: Sequence[str]) -> int:
    split = arguments.index("--") if "--" in arguments else len(arguments)
    parser, command = _parser(), arguments[split + 1 :]
    parsed, spec, rules = parser.read(arguments[:split])
    if parsed.misplaced:
        parser.error("put -- before the command, as in: gridgames check stack -- python main.py")
    if bool(command) == (parsed.export is not None):
        parser.error("give either -- COMMAND or --export DIR")
    if not command:
        cases = Cases(Problem.of(spec.game, rules), parsed.seed, parsed.cases)
        return _export(cases, parsed.export)

    # The solution is in a process group of its own, so it must be ended from here.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    options = {"cases": parsed.cases, "progress": streams.on_terminal(), **rules}
    report = check(spec.game, command, parsed.seed, parsed.timeout, **options)
    # The exit status is the verdict, even if nobody reads the words.
    with suppress(BrokenPipeError):
        streams.write("\n\n".join(report._finding()).encode() + b"\n")
        sys.stdout.flush()
    for paragraph in report._advice():
        print(f"\n{paragraph}", file=sys.stderr)
    return 0 if report.passed else 1


def _parser() -> Parser:
    parser = Parser("check", __doc__, lambda spec: spec.rules)
    parser.usage = "%(prog)s GAME [OPTIONS] (-- COMMAND... | --export DIR)"
    add = parser.add_argument
    add("misplaced", nargs="*", help=SUPPRESS)
    add("--seed", type=number, default=0, help="which boards (default: %(default)s)")
    add("--cases", type=number, default=DEFAULT_CASES, help="how many (default: %(default)s)")
    add("--timeout", type=float, default=DEFAULT_TIMEOUT, help="seconds (default: %(default)g)")
    add("--export", type=Path, metavar="DIR", help="write the boards as NAME.in and NAME.out")
    return parser


def _export(boards: Cases, folder: Path) -> int:
    with progress_bar(streams.on_terminal(), len(boards), delay=streams.BAR_DELAY) as report:
        export(boards, folder, report)
    print(f"wrote {2 * len(boards):,} files to {folder}", file=sys.stderr)
    return 0
