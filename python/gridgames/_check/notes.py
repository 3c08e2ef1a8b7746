"""What to tell the user about how their solution reads and writes."""

from collections.abc import Iterator
from dataclasses import replace

from .._base.words import printable
from .running.attempt import Verdict
from .running.function import Function
from .runs import Runs, Trial

# Each costs a run.
_MAX_FILES_TRIED = 8

_CAUSES = {
    Verdict.CRASH: "Check that it starts, and that it reads its input as the judge writes it.",
    Verdict.TIMEOUT: "It may wait for more input, or need a longer timeout to start.",
    Verdict.NO_OUTPUT: "It gives no answer.",
    Verdict.EXTRA_OUTPUT: "It must print one number and nothing else.",
    Verdict.WRONG_ANSWER: "It must print a whole number, such as 7 or -1.",
}


def on_files(runs: Runs, board: str) -> Iterator[str]:
    """A source may name a file and not need it, so each is taken away in turn."""
    solution = runs.solution
    for name in solution.given[:_MAX_FILES_TRIED]:
        others = tuple(other for other in solution.given if other != name)
        place = next((file.place for file in solution.named if file.name == name), None)
        without = Runs(runs.cases, replace(solution, given=others))
        if not place or without.one(board).attempt.result != runs.one(board).attempt.result:
            yield (
                f"It reads the file {name}, so each board was put there too.\nA judge gives only "
                f"standard input. Before you submit, remove {place or 'the line that opens it'}"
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


def refuse_missing_files(runs: Runs) -> None:
    """For a solution that gets nothing right."""
    for file in runs.solution.named:
        if not file.can_be_given:
            raise ValueError(
                f"the program uses the file {file.name}, but it must read standard input and "
                f"print its answer.\nRemove {file.place}"
            )
