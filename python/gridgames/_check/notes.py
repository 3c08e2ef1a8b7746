"""What to tell the user about how their solution reads and writes."""

import re
from collections.abc import Iterator

from .._base.words import printable
from .running.attempt import Attempt, Verdict
from .running.function import Function
from .running.program import Program
from .runs import Runs, Trial
from .uncalled import on_uncalled_function

EXPECTS_A_COUNT = (
    "It seems to read a number of test cases first, as on SWEA. Here the input is one board.\n"
    'Do not read that number, and print only the answer, with no "#1" before it.'
)
NEVER_ENDS = (
    "It did not end on any board that was tried, not even on the shortest games.\n"
    "It may have a loop that never ends. If it is only slow to start, give it more time: "
    "--timeout SECONDS (timeout=)."
)
_NO_ANSWER = (
    "It prints only debug lines, and no answer: no line holds just a number.\n"
    "Print the answer at the end, alone on its line."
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
    solution, with_more_lines = runs.solution, runs.with_more_lines
    if failure and prints_no_answer(failure):
        yield _NO_ANSWER
    elif with_more_lines and with_more_lines.attempt.last_line:
        line = printable(with_more_lines.attempt.output.strip().splitlines()[0][:80])
        yield (
            f"It prints more than the answer, such as this line: {line}\n"
            "Only the last line was judged. Remove the extra output before you submit."
        )
    elif failure and failure.verdict is Verdict.EXTRA_OUTPUT and failure.attempt.has_more_lines:
        yield "To judge only the last line, and not debug prints: --last-line (last_line=True)."
    if not failure or failure.attempt.fault:
        return
    is_silent = failure.verdict is Verdict.NO_OUTPUT
    if isinstance(solution, Function) and not failure.attempt.is_returned:
        if is_silent:
            yield "The function returned None and printed nothing. Return the answer, or print it."
        elif any(trial.attempt.is_returned for trial in runs.seen.values()):
            yield "On this board the function returned None, so what it printed was judged."
    elif isinstance(solution, Program) and solution.source and is_silent:
        yield from filter(None, [on_uncalled_function(solution.source)])


def prints_no_answer(trial: Trial) -> bool:
    """A last line such as "answer: 7" is an answer with extra output, if 7 is right."""
    last_line = trial.attempt.output.rstrip().rpartition("\n")[2]
    numbers = re.findall(r"(?<![#\d])-?\d+", last_line)
    return trial.attempt.lacks_answer and numbers != [str(trial.expected)]


def on_other_result(runs: Runs, first: Attempt, second: Attempt, is_shown: bool) -> str:
    """For two runs on one board, which `is_shown` if it is the report's."""
    one, other = (
        it.value if isinstance(it, Verdict) else it for it in (first.result, second.result)
    )
    if isinstance(runs.solution, Function):
        causes = "a global variable that keeps its value from the call before, or random numbers"
    else:
        causes = "a variable that is never set, an index outside an array, the order of a set, "
        causes += "or random numbers"
    board = "this board" if is_shown else "another board"
    return (
        "It answers the same board differently on two runs. "
        f"For {board} it gave {one}, and then {other}.\nLook for {causes}."
    )


def on_equal_results(runs: Runs, failure: Trial) -> str:
    """For a solution that does the same on every board."""
    result = failure.attempt.result
    if isinstance(result, int):
        fact, cause = f"got the same answer, {result}", "It does not seem to read the board."
        if not isinstance(runs.solution, Function):
            cause += "\nIf it reads a file, give that file's name: --input-file NAME (input_file=)."
    elif prints_no_answer(failure):
        fact, cause = "failed in the same way", _CAUSES[Verdict.NO_OUTPUT]
    else:
        fact, cause = "failed in the same way", _CAUSES[failure.verdict]
    return f"All {len(runs.seen)} boards that were tried {fact}, so no board is shown.\n{cause}"
