"""Print the answer of each board, one a line, as an accepted solution does."""

from collections.abc import Sequence

from . import streams
from .options import Parser


def main(arguments: Sequence[str]) -> int:
    parser = Parser("solve", __doc__, lambda spec: (*spec.rules, *spec.solving), "threads")
    parser.add_argument(
        "files", nargs="*", default=["-"], metavar="FILE", help="default: standard input"
    )
    parsed, spec, options = parser.read(arguments)

    core, answered = spec.game._core_type, 0
    with streams.bar(None) as report:

        def write(answers: bytes) -> None:
            nonlocal answered
            streams.write(answers)
            answered += answers.count(b"\n")
            report(answered)

        for name in parsed.files:
            with streams.opened(name) as read:
                core.write_answers(read, write, parsed.threads, **options)
    return 0
