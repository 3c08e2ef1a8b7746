"""A third game, known to the package by its spec alone: `toy_game.py COMMAND toy ...`.

A board is one number, and its answer is that number times the rule option `factor`.
"""

import sys

import numpy as np

from gridgames._base.arguments import size, whole
from gridgames._base.batch import Batch
from gridgames._base.game import Game
from gridgames._base.spec import Option, Spec
from gridgames._cli import main
from gridgames._games import GAMES


class GameCore:
    @staticmethod
    def write_answers(read, write, options, threads):
        for word in read(1 << 20).split():
            write(b"%d\n" % (int(word) * (options["factor"] or 10)))


class BatchCore:
    def __init__(self, numbers, options):
        self.numbers, self.options = numbers, options

    @classmethod
    def random(cls, boards, options, threads):
        seed, first, count = boards
        return cls(
            (seed + np.arange(first, first + count, dtype=np.int64)) % options["sides"] + 1, options
        )

    def bytes_each(self):
        return 8


class ToyGame(Game):
    _core_type = GameCore


class ToyBatch(Batch):
    _core_type = BatchCore

    @classmethod
    def random(cls, count, seed, first=0, *, threads=None, **options):
        return cls._random(count, seed, first, threads, **options)

    def solve(self, *, threads=None, bonus=0):
        return self._core.numbers * self._core.options["factor"] + bonus


SPEC = Spec(
    name="toy",
    game=ToyGame,
    batch=ToyBatch,
    answer="product",
    recipe=(Option("shape", (1, 1), size, "unused"), Option("sides", 3, whole, "of the die")),
    rules=(Option("factor", 10, whole, "what a number is worth"),),
    solving=(Option("bonus", 0, whole, "added in a sweep"),),
)

if __name__ == "__main__":
    GAMES[SPEC.name] = SPEC
    sys.exit(main())
