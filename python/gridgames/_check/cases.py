"""The boards that a solution is asked, as text. The Rust core chooses them."""

from collections.abc import Iterator
from itertools import chain, count, islice

from .._base.arguments import Whole, counted, whole
from .problem import Problem

DEFAULT_CASES = 300
MAX_CASES = 1_000_000


class Cases:
    """`cases` boards of a seed, best coverage first. More cases only add boards at the end."""

    def __init__(self, problem: Problem, seed: Whole, cases: Whole) -> None:
        self.problem, self.seed = problem, whole("seed", seed)
        self._cases = counted("cases", cases, MAX_CASES)
        self.first_pool = problem.core.cases(self.seed, 0)

    def __len__(self) -> int:
        return self._cases

    def __iter__(self) -> Iterator[str]:
        later = (self.problem.core.cases(self.seed, pool) for pool in count(1))
        return islice(chain(self.first_pool, chain.from_iterable(later)), self._cases)
