"""What to tell the user about how their solution reads and writes."""

from collections.abc import Iterator

from .attempt import Verdict, printable
from .runs import Runs, Trial
from .solution import Function, Program

# Each costs a run.
_MAX_FILES_TRIED = 8


def notes_on(
    solution: Function | Program, runs: Runs, failure: Trial | None, board: str | None = None
) -> Iterator[str]:
    if isinstance(solution, Program):
        yield from _files_read(solution, runs, board or next(iter(runs.seen)))
    if solution.last_line:
        if runs.with_more_lines:
            yield (
                "It prints more than the answer. Only the last line was judged.\n"
                "Remove the extra output before you submit."
            )
    elif failure and failure.verdict is Verdict.EXTRA_OUTPUT and failure.attempt.has_more_lines:
        yield "To judge only the last line, and not debug prints: --last-line (last_line=True)."
    if isinstance(solution, Function) and failure and failure.verdict is Verdict.NO_OUTPUT:
        yield "The function returned nothing. It must return its answer, not print it."


def extra_output(trial: Trial) -> str:
    line = printable(trial.attempt.output.strip().splitlines()[0][:80])
    return (
        f"It prints more than the answer, such as this line: {line}\n"
        "Remove the extra output before you submit.\n"
        "To let it pass here: --last-line (last_line=True)."
    )


def _files_read(program: Program, runs: Runs, board: str) -> Iterator[str]:
    """A source may name a file and not need it, so each is taken away in turn."""
    trial = runs.until(bool, [board])
    assert trial
    for file in program.files[:_MAX_FILES_TRIED]:
        if program.source:
            without = Runs(runs.problem, program.without(file.name), 1)
            if without.until(lambda it: it.attempt.result == trial.attempt.result, [trial.board]):
                continue
        yield (
            f"It reads the file {file.name}, so each board was put there too.\n"
            f"A judge gives only standard input. Before you submit, remove {file.place}"
        )


def refuse_missing_files(solution: Function | Program) -> None:
    """For a solution that gets nothing right."""
    for file in solution.named if isinstance(solution, Program) else ():
        if not file.can_be_given:
            raise ValueError(
                f"the program uses the file {file.name}, but it must read standard input and "
                f"print its answer.\nRemove {file.place}"
            )


def set_up_trouble(solution: Function | Program, failure: Trial, boards: int) -> str:
    """For a solution that does the same on every board."""
    is_program, result = isinstance(solution, Program), failure.attempt.result
    if isinstance(result, int):
        fact, cause = f"got the same answer, {result}", "It does not seem to read the board."
        if is_program:
            cause += "\nIf it reads a file, give that file's name: --input-file NAME (input_file=)."
    else:
        fact, cause = "failed in the same way", _CAUSES[failure.verdict]
    return f"All {boards} boards that were tried {fact}, so no board is shown.\n{cause}"


_CAUSES = {
    Verdict.CRASH: "Check that it starts, and that it reads its input as the judge writes it.",
    Verdict.TIMEOUT: "It may wait for more input, or need a longer timeout to start.",
    Verdict.NO_OUTPUT: "It gives no answer.",
    Verdict.EXTRA_OUTPUT: "It must print one number and nothing else.",
    Verdict.WRONG_ANSWER: "It must print a whole number, such as 7 or -1.",
}
