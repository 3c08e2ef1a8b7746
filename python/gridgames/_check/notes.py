"""What to tell the user about how their solution reads and writes."""

from collections.abc import Iterator

from .._base.words import printable
from .running.attempt import Verdict
from .running.function import Function
from .runs import Runs, Trial

EXPECTS_A_COUNT = (
    "It seems to read a number of test cases first, as on SWEA. Here the input is one board.\n"
    'Do not read that number, and print only the answer, with no "#1" before it.'
)
NEVER_ENDS = (
    "It did not end on any board, not even on the shortest games. Look for a loop that never "
    "ends.\nIf it is only slow to start, give it more time: --timeout SECONDS (timeout=)."
)

_CAUSES = {
    Verdict.CRASH: "Check that it starts, and that it reads its input as the judge writes it.",
    Verdict.NO_OUTPUT: "It gives no answer.",
    Verdict.EXTRA_OUTPUT: "It must print one number and nothing else.",
    Verdict.WRONG_ANSWER: "It must print a whole number, such as 7 or -1.",
}


def on_file(name: str, change: str) -> str:
    return (
        f"It reads the file {name}, so each board was put there too.\n"
        f"A judge gives only standard input. Before you submit, {change}"
    )


def on_refused_file(name: str, change: str) -> str:
    return (
        f"the program uses the file {printable(name)}, but it must read standard input and print "
        f"its answer.\n{change[0].upper()}{change[1:]}"
    )


def on_other_system(name: str) -> str:
    return (
        f"its answers are right, but here it needs the file {name}. It asks which system it runs "
        "on, so it may need no file on a judge, which runs Linux.\n"
        "To let it pass here: --input-file NAME (input_file=)."
    )


def on_output(runs: Runs, failure: Trial | None) -> Iterator[str]:
    if runs.solution.last_line and runs.with_more_lines:
        line = printable(runs.with_more_lines.attempt.output.strip().splitlines()[0][:80])
        yield (
            f"It prints more than the answer, such as this line: {line}\n"
            "Only the last line was judged. Remove the extra output before you submit."
        )
    elif failure and failure.verdict is Verdict.EXTRA_OUTPUT and failure.attempt.has_more_lines:
        yield "To judge only the last line, and not debug prints: --last-line (last_line=True)."
    if isinstance(runs.solution, Function) and failure and failure.verdict is Verdict.NO_OUTPUT:
        yield "The function returned nothing. It must return its answer, not print it."


def on_equal_results(runs: Runs, failure: Trial) -> str:
    """For a solution that does the same on every board."""
    result = failure.attempt.result
    if isinstance(result, int):
        fact, cause = f"got the same answer, {result}", "It does not seem to read the board."
        if not isinstance(runs.solution, Function):
            cause += "\nIf it reads a file, give that file's name: --input-file NAME (input_file=)."
    else:
        fact, cause = "failed in the same way", _CAUSES[failure.verdict]
    return f"All {len(runs.seen)} boards that were tried {fact}, so no board is shown.\n{cause}"
