"""A third game, known to the package by its spec alone: `toy_game.py COMMAND toy ...`.

A board is one number, and its answer is that number times the rule option `factor`. The two
cores stand for the bindings, and have only what `solve`, `generate`, `trace` and `sweep` call.
"""

import sys

import numpy as np

from gridgames._base.batch import Batch
from gridgames._base.game import Game
from gridgames._base.spec import Option, Spec
from gridgames._cli import main
from gridgames._native import cell_or_size, whole

FACTOR = 10


class GameCore:
    def __init__(self, number, factor):
        self.number, self.factor = number, factor

    @staticmethod
    def write_answers(read, write, threads, bonus, factor=FACTOR):
        for word in read(1 << 20).split():
            write(b"%d\n" % (int(word) * factor + bonus))

    def write_trace(self, write):
        write(b"%d times %d\nanswer %d\n" % (self.number, self.factor, self.number * self.factor))


class BatchCore:
    def __init__(self, numbers, factor):
        self.numbers, self.factor = numbers, factor

    def __len__(self):
        return len(self.numbers)

    def boards_in(self, memory):
        return memory // 8

    def to_text(self, rules):
        return "".join(f"{number}\n" for number in self.numbers)


class ToyGame(Game):
    _core_type = GameCore

    @classmethod
    def parse(cls, read, *, factor=FACTOR):
        return cls._wrap(GameCore(int(read(1 << 20)), factor))


class ToyBatch(Batch):
    @classmethod
    def random(cls, count, seed, first=0, *, threads=None, shape, sides, factor=FACTOR):
        numbers = (seed + np.arange(first, first + count, dtype=np.int64)) % sides + 1
        return cls._wrap(BatchCore(numbers, factor))

    def solve(self, *, threads=None, bonus=0):
        return self._core.numbers * self._core.factor + bonus


SPEC = Spec(
    name="toy",
    game=ToyGame,
    batch=ToyBatch,
    answer="product",
    recipe=(
        Option("shape", (1, 1), cell_or_size, "unused"),
        Option("sides", 3, whole, "of the die"),
    ),
    rules=(Option("factor", FACTOR, whole, "what a number is worth"),),
    solving=(Option("bonus", 0, whole, "added to the answer"),),
)

if __name__ == "__main__":
    sys.exit(main())
