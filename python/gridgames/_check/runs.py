"""Runs a solution on boards, several at once, with the results of running them one by one."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, count, islice

from .._base.progress import progress_bar
from .problem import Cases
from .running.attempt import SECONDS_PER_WAIT, Attempt, Verdict
from .running.signals import stop_if_interrupted
from .running.solution import Solution

# This many runs are remembered, and all that fail.
_MAX_REMEMBERED = 5000
# Once a solution has hung, a run is given up after this many times its slowest run that ended.
_PATIENCE = 5
_LEAST_SECONDS = 0.5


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
    def __init__(self, cases: Cases, solution: Solution, progress: bool = False) -> None:
        self.cases, self.problem, self.solution = cases, cases.problem, solution
        self.progress = progress
        self.seen: dict[str, Trial] = {}
        self.with_more_lines: Trial | None = None
        """The first run that printed more than one line."""
        self.slowest: float | None = None
        """The seconds of the slowest run that ended well."""
        self._has_hung = False
        self._given_up: set[str] = set()
        """The boards whose timeout came early."""
        self._may_give_up = True
        self._on_trial: Callable[[], object] = lambda: None

    @property
    def all_end_alike(self) -> bool:
        """Whether every run so far gave the same number, or failed in the same way."""
        return len({trial.attempt.result for trial in self.seen.values()}) == 1

    @property
    def any_passed(self) -> bool:
        return not all(trial.failed for trial in self.seen.values())

    @contextmanager
    def counted(self, label: str, total: int | None = None) -> Iterator[None]:
        """Shows the boards of the block in a progress bar."""
        done = count(1)
        with progress_bar(self.progress, total, label=label) as report:
            self._on_trial = lambda: report(next(done))
            try:
                yield
            finally:
                self._on_trial = lambda: None

    def holds(self, trial: Trial) -> bool:
        """Whether its verdict is the same with the whole timeout, if it was given up early."""
        if trial.verdict is not Verdict.TIMEOUT or trial.board not in self._given_up:
            return True
        if self.solution.run_once(trial.board).fault is Verdict.TIMEOUT:
            return True
        # It is slow, and not endless, so none of the early timeouts can be trusted.
        self._may_give_up = False
        for board in self._given_up:
            self.seen.pop(board, None)
        self._given_up.clear()
        return False

    def timeouts_hold(self) -> bool:
        """As `holds`, for the last run that was given up early."""
        given_up = [trial for board, trial in self.seen.items() if board in self._given_up]
        return not given_up or self.holds(given_up[-1])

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
                    self._on_trial()
                    if found(trial):
                        return trial
            finally:
                _end(started)

    def _attempt(self, run: _Run) -> Attempt:
        if run.board in self.seen:
            return self.seen[run.board].attempt
        if run.over.is_set():
            return Attempt()
        began, timeout = time.monotonic(), self.solution.timeout
        solution = self.solution
        if self._has_hung and self._may_give_up and self.slowest is not None:
            seconds = max(_LEAST_SECONDS, _PATIENCE * self.slowest)
            solution = replace(solution, timeout=min(timeout, seconds))
        attempt = solution.run(run.board, run.over)
        if attempt.fault is Verdict.TIMEOUT and solution.timeout < timeout:
            self._given_up.add(run.board)
            return Attempt.timed_out(timeout, attempt.output, attempt.stderr)
        if not attempt.fault:
            self.slowest = max(self.slowest or 0, time.monotonic() - began)
        return attempt


def _end(runs: deque[_Run]) -> None:
    for run in runs:
        run.over.set()
    wait([run.attempt for run in runs])
    runs.clear()
