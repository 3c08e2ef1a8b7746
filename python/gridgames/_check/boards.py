"""The boards that a solution is asked."""

import json
from collections.abc import Iterator
from functools import cached_property
from itertools import count, islice
from pathlib import Path
from typing import Any, Generic

from .. import _arguments
from .facts import Catalog, Facts
from .problem import GameType, Problem, Recipe

DEFAULT_CASES = 300
MOST_CASES = 1_000_000

# The rest of a pool has less to add than a new pool.
_TAKEN_PER_POOL = 300

# So many stand-ins are chosen for variety, from so many of a pool's smallest games.
_VARIED_STAND_INS, _SMALLEST_GAMES = 40, 150


def rare_entries(problem: Problem[Any]) -> list[dict[str, Any]]:
    """The problem's lines of the file that `find_rare` writes."""
    entries = map(json.loads, Path(__file__).with_name("rare.jsonl").read_text().splitlines())
    return [entry for entry in entries if entry["problem"] == problem.name]


class Boards(Generic[GameType]):
    """So many boards of a seed, the most telling first. More cases only add boards at the end."""

    def __init__(self, problem: Problem[GameType], seed: int, cases: int) -> None:
        self.problem: Problem[GameType] = problem
        self._seed = _arguments.seed(seed)
        self._cases = _arguments.whole("cases", cases, 1, MOST_CASES)
        self._catalog = Catalog()

    def __len__(self) -> int:
        return self._cases

    def __iter__(self) -> Iterator[GameType]:
        return islice(self._endless(), self._cases)

    def stand_ins(self, game: GameType) -> list[GameType]:
        """Games to try in place of this one, the smallest first: a varied choice of very small
        ones, and for each fact that this game shows, the smallest that shows it too.
        """
        pool = sorted(self._first_pool, key=self.problem.size)
        facts = [self._first_pool[other] for other in pool]
        chosen = set(
            islice(self._catalog.most_telling_first(facts[:_SMALLEST_GAMES]), _VARIED_STAND_INS)
        )
        wanted = self._facts(game)
        for index, shown in enumerate(facts):
            if shown & wanted:
                chosen.add(index)
                wanted &= ~shown
        return [pool[index] for index in sorted(chosen)]

    def _endless(self) -> Iterator[GameType]:
        for number in count():
            pool = self._pool(number) if number else self._first_pool
            games, order = list(pool), self._catalog.most_telling_first(list(pool.values()))
            yield from (games[index] for index in islice(order, _TAKEN_PER_POOL))

    @cached_property
    def _first_pool(self) -> dict[GameType, Facts]:
        return self._pool(0, *(entry["recipe"] for entry in rare_entries(self.problem)))

    def _pool(self, number: int, *more: Recipe) -> dict[GameType, Facts]:
        games = map(self.problem.deal, [*more, *self.problem.pool(self._seed, number)])
        distinct = {game.to_text(): game for game in games}
        return {game: self._facts(game) for game in distinct.values()}

    def _facts(self, game: GameType) -> Facts:
        return self._catalog.facts(self.problem.events(game))
