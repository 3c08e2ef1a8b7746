"""Runs a solution on boards, several at once, with the results of running them one by one."""

import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice

from .attempt import SECONDS_PER_WAIT, Attempt, Solver, Verdict
from .problem import Problem

# So many runs are remembered, and all that fail.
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
        self.running = threading.Lock()

    def result(self) -> Attempt:
        # On Windows, Ctrl-C cannot end a wait.
        while not self.attempt.done():
            wait([self.attempt], SECONDS_PER_WAIT)
        return self.attempt.result()


class Runs:
    def __init__(self, problem: Problem, solver: Solver, jobs: int) -> None:
        self.problem, self._solver, self.jobs = problem, solver, jobs
        self.seen: dict[str, Trial] = {}
        self.with_more_lines: Trial | None = None
        """The first run that printed more than one line."""
        self._has_hung = False

    def until(self, found: Callable[[Trial], bool], boards: Iterable[str]) -> Trial | None:
        """The first trial that is `found`. Runs that had started on later boards are forgotten."""
        boards = iter(boards)
        started: deque[_Run] = deque()
        with ThreadPoolExecutor(self.jobs) as threads:

            def start(board: str) -> None:
                started.append(run := _Run(board))
                run.attempt = threads.submit(self._attempt, run)

            try:
                while True:
                    for board in islice(boards, 2 * self.jobs - 1 - len(started)):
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
        with run.running:
            return Attempt() if run.over.is_set() else self._solver(run.board, run.over)


def _end(runs: deque[_Run]) -> None:
    """It waits for each: the executor does not, if Ctrl-C came while it was starting a thread."""
    for run in runs:
        run.over.set()
    while runs:
        with runs.pop().running:
            pass


@contextmanager
def tidy_on_signals() -> Iterator[None]:
    """A signal that would end this process at once now does so after the block has tidied up.

    Solutions have process groups of their own, so a closed terminal does not end them.
    """
    names = ("SIGHUP", "SIGQUIT", "SIGTERM")
    known = [getattr(signal, name) for name in names if hasattr(signal, name)]
    is_main = threading.current_thread() is threading.main_thread()
    deadly = [number for number in known if is_main and signal.getsignal(number) == signal.SIG_DFL]
    caught: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        caught.append(number)
        if len(caught) == 1:
            raise KeyboardInterrupt

    try:
        for number in deadly:
            signal.signal(number, interrupt)
        yield
    finally:
        for number in deadly:
            signal.signal(number, signal.SIG_DFL)
        if caught:
            signal.raise_signal(caught[0])
