"""Print the answer of each board, one a line, as an accepted solution does."""

from collections.abc import Sequence
from typing import Any

from .. import _arguments, _native
from .._progress import progress_bar
from .._shark import options as shark
from .._stack import options as stack
from . import streams
from .options import RULES, Parser


def main(arguments: Sequence[str]) -> int:
    parser = Parser("solve", __doc__, (*RULES, "max_turns", "threads"))
    parser.add_argument(
        "files", nargs="*", default=["-"], metavar="FILE", help="default: standard input"
    )
    parsed, given = parser.read(arguments)
    threads = _arguments.threads(given.pop("threads", None))
    core: Any
    settings: tuple[object, ...]
    if parsed.game == "stack":
        max_turns = _arguments.limit("max_turns", given.pop("max_turns", 1000))
        core, settings = _native.StackGame, (stack.rules(**given), max_turns)
    else:
        core, settings = _native.SharkGame, (shark.rules(**given),)

    answered = 0
    with progress_bar(streams.bar_beside_output(), None, delay=streams.BAR_DELAY) as report:

        def write(answers: bytes) -> None:
            nonlocal answered
            streams.write(answers)
            answered += answers.count(b"\n")
            report(answered)

        for name in parsed.files:
            with streams.opened(name) as read:
                core.write_answers(read, write, *settings, threads)
    return 0
