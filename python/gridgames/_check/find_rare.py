"""Finds the boards that one pool is apt to lack, and prints them as the lines of `rare.jsonl`.

python -m gridgames._check.find_rare > python/gridgames/_check/rare.jsonl
"""

import json
from collections.abc import Iterator
from typing import Any

from .facts import Catalog, Facts
from .problem import Problem, Recipe
from .problems import PROBLEMS

SEED = 17837
_POOLS = 40


def rare_boards(problem: Problem[Any], pools: int) -> Iterator[tuple[Recipe, str]]:
    """Few boards that show every fact which some pool lacks, each with one such fact."""
    catalog = Catalog()
    recipes: list[Recipe] = []
    boards: list[Facts] = []

    def add(found: Iterator[Recipe]) -> Facts:
        shown = 0
        for recipe in found:
            recipes.append(recipe)
            boards.append(catalog.facts(problem.events(problem.deal(recipe))))
            shown |= boards[-1]
        return shown

    common = -1
    for number in range(pools):
        common &= add(problem.pool(SEED, number))
    add(problem.long_shots(SEED))

    wanted = ~common
    for index in catalog.cover(boards, range(len(boards)), wanted):
        yield recipes[index], min(catalog.names(boards[index] & wanted), key=len)
        wanted &= ~boards[index]


if __name__ == "__main__":
    for name, problem in PROBLEMS.items():
        for recipe, fact in rare_boards(problem, _POOLS):
            print(json.dumps({"problem": name, "shows": fact, "recipe": recipe}))
