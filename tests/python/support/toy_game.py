"""A third game, known to the package by its spec alone: `toy_game.py COMMAND toy ...`.

A board is one number, and its answer is that number times the rule option `factor`.
"""

import sys

import numpy as np

from gridgames._base.batch import Batch
from gridgames._base.game import Game
from gridgames._base.spec import Option, Spec
from gridgames._cli import main
from gridgames._native import cell_or_size, whole


class GameCore:
    @staticmethod
    def write_answers(read, write, threads, bonus, factor=10):
        for word in read(1 << 20).split():
            write(b"%d\n" % (int(word) * factor + bonus))


class BatchCore:
    def __init__(self, answers):
        self.answers = answers

    def boards_in(self, memory):
        return memory // 8


class ToyGame(Game):
    _core_type = GameCore


class ToyBatch(Batch):
    @classmethod
    def random(cls, count, seed, first=0, *, threads=None, shape, sides, factor):
        numbers = (seed + np.arange(first, first + count, dtype=np.int64)) % sides + 1
        return cls._wrap(BatchCore(numbers * factor))

    def solve(self, *, threads=None, bonus=0):
        return self._core.answers + bonus


SPEC = Spec(
    name="toy",
    game=ToyGame,
    batch=ToyBatch,
    answer="product",
    recipe=(
        Option("shape", (1, 1), cell_or_size, "unused"),
        Option("sides", 3, whole, "of the die"),
    ),
    rules=(Option("factor", 10, whole, "what a number is worth"),),
    solving=(Option("bonus", 0, whole, "added to the answer"),),
)

if __name__ == "__main__":
    sys.exit(main())
