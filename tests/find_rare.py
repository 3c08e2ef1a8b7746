"""Finds the rare boards of `check` again, and rewrites their files. It takes some minutes."""

from pathlib import Path

from gridgames._check.problem import Problem
from gridgames._games import GAMES

POOLS = 40

if __name__ == "__main__":
    for spec in GAMES.values():
        for name in spec.problems:
            file = Path(__file__).parents[1] / f"src/{spec.name}/check/rare-{name}.txt"
            file.write_bytes(Problem(spec.game, name).core.find_rare(POOLS).encode())
