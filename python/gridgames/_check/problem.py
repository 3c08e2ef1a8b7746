"""One of the judge's problems, and the boards that test a solution of it."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import chain, count, islice
from typing import Any

from .. import _native
from .._base.game import Game
from .._base.spec import GAMES, spec_of
from .._base.types import Whole

DEFAULT_CASES = 300
MAX_CASES = 1_000_000


class Problem:
    """Its name is the game's, and the flag of any rule that is on: "stack-bottom-only"."""

    def __init__(self, name: str) -> None:
        game, _, flag = name.partition("-")
        self.name, self.spec = name, GAMES[game]
        self._arguments = f"{game} --{flag}" if flag else game
        self.rules = {flag.replace("-", "_"): True} if flag else {}
        self.core = _core(self.spec.game, self.rules)

    def parse(self, board: str) -> Any:
        return self.spec.game.parse(board, **self.rules)

    def answer(self, board: str) -> int:
        return int(self.parse(board).solve().answer)

    def command(self, program: str, name: str, board: str) -> str:
        """A shell's line that gives the board to the command `name` of this problem."""
        # In cmd the quotes reach the reader, which skips them. PowerShell and sh drop them.
        return f'echo "{" ".join(board.split())}" | {program} {name} {self._arguments}'


class Cases:
    """`cases` boards of a seed, as text, best coverage first. More cases only add to the end."""

    def __init__(self, game: object, rules: Mapping[str, Any], seed: Whole, cases: Whole) -> None:
        self.problem, self.seed = Problem(_core(game, rules).name), _native.whole("seed", seed)
        self._cases = _native.counted("cases", cases, MAX_CASES)
        self.first_pool = _first_pool(self.problem.name, self.seed)

    def __len__(self) -> int:
        return self._cases

    def __iter__(self) -> Iterator[str]:
        later = (self.problem.core.pool(self.seed, number) for number in count(1))
        pools = chain([self.first_pool], later)
        return islice(chain.from_iterable(pool.cases() for pool in pools), self._cases)

    @cached_property
    def by_answer(self) -> dict[int, str]:
        """The first board with each answer."""
        first: dict[int, str] = {}
        for board in self.first_pool.cases():
            first.setdefault(self.problem.answer(board), board)
        return first

    def shortest_games(self, count: int) -> list[str]:
        return [self.by_answer[answer] for answer in sorted(self.by_answer) if answer > 0][:count]


class OneBoard(Cases):
    """Only the user's own board. It has no pool, as no other board may be run."""

    def __init__(self, game: object, rules: Mapping[str, Any], board: Any) -> None:
        spec = spec_of("game", game, Game)
        if not isinstance(board, spec.game):
            name = spec.game.__name__
            given = f"a {type(board).__name__}" if isinstance(board, Game) else _native.show(board)
            raise TypeError(f"board is {given}; it must be a {name}, such as {name}.parse(text)")
        self.problem, self._cases = Problem(_core(game, {**board._rules(), **rules}).name), 1
        self._text = _starting_text(board)
        self.problem.core.check_limits(self._text)

    def __iter__(self) -> Iterator[str]:
        yield self._text

    def shortest_games(self, count: int) -> list[str]:
        return [self._text]


def _starting_text(board: Any) -> str:
    try:
        return str(board.to_text(rules=False))
    except _native.BoardError:
        raise _native.BoardError(
            "board has moved, but a solution can be given only the start of a game; "
            "call reset() on it, or on a copy"
        ) from None


def _core(game: object, rules: Mapping[str, Any]) -> _native.Problem:
    spec = spec_of("game", game, Game)
    if not hasattr(spec.game._core_type, "problem"):
        raise ValueError(f"the {spec.name} game has no judge's problem to check against")
    core: _native.Problem = spec.game._core_type.problem(**spec.filled(rules, spec.rules))
    return core


@lru_cache(maxsize=8)
def _first_pool(problem: str, seed: int) -> _native.Pool:
    """People check again after each fix, and choosing the boards is most of a short check."""
    return Problem(problem).core.pool(seed, 0)
