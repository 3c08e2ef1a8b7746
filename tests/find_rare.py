"""Finds the rare boards of `check` again, and rewrites their files. It takes some minutes."""

from pathlib import Path

from gridgames._check.problem import Problem

POOLS = 40

if __name__ == "__main__":
    for file in Path(__file__).parents[1].glob("src/*/check/rare-*.txt"):
        file.write_bytes(Problem(file.stem.removeprefix("rare-")).core.find_rare(POOLS).encode())
