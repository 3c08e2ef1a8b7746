"""Shows the first difference on the failing board, and the right moves."""

from collections.abc import Sequence
from typing import Any

from .._base.mistake import Mistake
from .difference import Difference, difference_of
from .problem import Problem


def locate_mistakes(problem: Problem, board: str, mistakes: Sequence[Mistake]) -> Difference | None:
    found = problem.core.first_difference(board, mistakes)
    return difference_of(found, problem, board) if found else None


class Location:
    def __init__(self, problem: Problem, board: str, difference: Difference | None) -> None:
        self._problem, self._board, self._difference = problem, board, difference

    def paragraphs(self, in_python: bool, program: str | None) -> list[str]:
        """`program` starts gridgames in a shell. Without it, the player follows."""
        paragraphs = [str(self._difference)] if self._difference else []
        if self._difference and not self._difference._is_in_a_move:
            return paragraphs
        lines = [f"Rows and columns count from {self._problem.core.counts_from}, as on the judge."]
        if program:
            way = ", end a notebook cell with this report, or run" if in_python else ""
            lines += [f"To see the right moves{way}:", self._trace_command(program)]
        return [*paragraphs, "\n".join(lines)]

    def to_html(self) -> str:
        spec, words, mark = self._problem.spec, "This replay follows the rules", ""
        options = spec.filled(self._replay_options(), spec.replaying)
        if self._difference:
            options["opens_at"] = self._difference._frame
            words += ", and opens at the first difference"
            mark = f"First difference. Your program: {self._difference._by_program}."
        replay = self._problem.parse(self._board)._record(**options).to_replay(mark)
        return f"<p>{words}.</p>{replay._repr_html_()}"

    def _replay_options(self) -> dict[str, Any]:
        """Those that are not the defaults."""
        bites = self._difference._bites if self._difference else ()
        options = {"count_from": self._problem.core.counts_from, "bites": bites}
        return {name: value for name, value in options.items() if value}

    def _trace_command(self, program: str) -> str:
        command = self._problem.command(program, "trace", self._board)
        options = self._replay_options()
        if "count_from" in options:
            command += f" --count-from {options['count_from']}"
        if "bites" in options:
            cells = " ".join(f"{row},{col}" for row, col in options["bites"])
            command += f' --bites "{cells}"'
        return command
