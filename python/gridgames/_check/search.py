"""The first phase: look for a board on which the solution fails."""

from dataclasses import replace
from typing import NamedTuple

from .._base.progress import progress_bar
from .runs import Runs, Trial


class Search(NamedTuple):
    runs: Runs
    tried: int
    failure: Trial | None
    failure_without_files: Trial | None = None


def find_failure(runs: Runs, progress: bool) -> Search:
    """If it fails, starts again with each board also in the files that its source names."""
    search, solution = _try_all(runs, progress), runs.solution
    names = {*solution.given, *(file.name for file in solution.named if file.can_be_given)}
    if not search.failure or names == set(solution.given):
        return search
    with_files = Runs(runs.cases, replace(solution, given=tuple(sorted(names))))
    return _try_all(with_files, progress)._replace(failure_without_files=search.failure)


def _try_all(runs: Runs, progress: bool) -> Search:
    tried = 0

    def fails(trial: Trial) -> bool:
        nonlocal tried
        report(tried := tried + 1)
        return trial.failed

    with progress_bar(progress, len(runs.cases)) as report:
        failure = runs.until(fails, runs.cases)
    return Search(runs, tried, failure)
