"""The fifth phase: show where on the failing board the named mistakes first leave the rules."""

from collections.abc import Sequence

from .._base.mistake import Mistake
from .problem import Problem


class Location:
    def __init__(self, problem: str, board: str, mistakes: Sequence[Mistake]) -> None:
        self._problem, self._board = Problem(problem), board
        self._difference = (
            self._problem.core.first_difference(board, mistakes) if mistakes else None
        )

    def paragraphs(self, in_python: bool, program: str | None) -> list[str]:
        """`program` starts gridgames in a shell."""
        paragraphs = [str(self._difference)] if self._difference else []
        if self._difference and not self._difference.shows_in_trace:
            return paragraphs
        lines = [
            "Rows and columns count from 1 in the input, but from 0 in moves and pictures.",
            "To see the right moves:",
        ]
        if in_python:
            lines.append("report.game.replay()")
        if program:
            # In cmd the quotes reach the reader, which skips them. PowerShell and sh drop them.
            board = " ".join(self._board.split())
            lines.append(f'echo "{board}" | {program} {self._problem.trace_arguments}')
        return [*paragraphs, "\n".join(lines)]

    def to_html(self) -> str:
        spec, words = self._problem.spec, "This replay follows the rules"
        options = spec.filled({}, spec.replaying)
        if self._difference:
            options |= {"choices": self._difference.choices, "moves": self._difference.moves}
            words += ", and opens at the first difference"
        replay = self._problem.parse(self._board)._record(**options).to_replay()
        return f"<p>{words}.</p>{replay._repr_html_()}"
