"""Runs a solution on boards, several at once, with the results of running them one by one."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import chain, islice

from .problem import Cases
from .running.attempt import SECONDS_PER_WAIT, Attempt, Verdict
from .running.signals import stop_if_interrupted
from .running.solution import Solution

# This many runs are remembered, and all that fail.
_MAX_REMEMBERED = 5000


@dataclass(frozen=True)
class Trial:
    """One run of a solution, beside the engine's answer."""

    board: str
    expected: int
    attempt: Attempt

    @property
    def verdict(self) -> Verdict:
        return self.attempt.verdict(self.expected)

    @property
    def failed(self) -> bool:
        return self.verdict is not Verdict.PASSED


class _Run:
    """One board in a worker thread."""

    attempt: Future[Attempt]

    def __init__(self, board: str) -> None:
        self.board = board
        self.over = threading.Event()

    def result(self) -> Attempt:
        while True:
            stop_if_interrupted()
            if wait([self.attempt], SECONDS_PER_WAIT).done:
                return self.attempt.result()


class Runs:
    def __init__(self, cases: Cases, solution: Solution) -> None:
        self.cases, self.problem, self.solution = cases, cases.problem, solution
        self.seen: dict[str, Trial] = {}
        self.with_more_lines: Trial | None = None
        """The first run that printed more than one line."""
        self._has_hung = False

    @property
    def all_end_alike(self) -> bool:
        """Whether every run so far gave the same number, or failed in the same way."""
        return len({trial.attempt.result for trial in self.seen.values()}) == 1

    @property
    def any_passed(self) -> bool:
        return not all(trial.failed for trial in self.seen.values())

    def one(self, board: str) -> Trial:
        trial = self.until(lambda trial: True, [board])
        assert trial
        return trial

    def until(self, found: Callable[[Trial], bool], boards: Iterable[str]) -> Trial | None:
        """The first trial that is `found`. Runs that had started on later boards are forgotten."""
        boards = iter(boards)
        started: deque[_Run] = deque()
        with ThreadPoolExecutor(self.solution.jobs) as threads:

            def start(board: str) -> None:
                run = _Run(board)
                run.attempt = threads.submit(self._attempt, run)
                started.append(run)

            try:
                while True:
                    for board in islice(boards, 2 * self.solution.jobs - 1 - len(started)):
                        start(board)
                    if not started:
                        return None
                    if started[0].result().fault is Verdict.TIMEOUT and not self._has_hung:
                        # A slow start, or other runs beside it, must not convict a solution.
                        again, *later = (run.board for run in started)
                        boards = chain(later, boards)
                        _end(started)
                        start(again)
                        self._has_hung = started[0].result().fault is Verdict.TIMEOUT
                    run = started.popleft()
                    trial = Trial(run.board, self.problem.answer(run.board), run.result())
                    if trial.failed or len(self.seen) < _MAX_REMEMBERED:
                        self.seen[trial.board] = trial
                    if trial.attempt.has_more_lines and not self.with_more_lines:
                        self.with_more_lines = trial
                    if found(trial):
                        return trial
            finally:
                _end(started)

    def _attempt(self, run: _Run) -> Attempt:
        if run.board in self.seen:
            return self.seen[run.board].attempt
        return Attempt() if run.over.is_set() else self.solution.run(run.board, run.over)


def _end(runs: deque[_Run]) -> None:
    for run in runs:
        run.over.set()
    wait([run.attempt for run in runs])
    runs.clear()
