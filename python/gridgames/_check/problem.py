"""One of the judge's problems: a game under fixed rules."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .. import _native
from .._base.arguments import show
from .._base.game import Game
from .._base.spec import Place, Spec, flag_of, spec_of


class Problem(NamedTuple):
    game_type: Any
    name: str

    @classmethod
    def of(cls, game: object, given: Mapping[str, Any]) -> "Problem":
        """A solution is never told the rule options, so they must be those of a problem."""
        spec = spec_of("game", game, Game)
        left = [cls(game, name) for name in spec.problems]
        if not left:
            raise ValueError(f"the {spec.name} game has no judge's problem to check against")
        for option, value in spec.filled(given, spec.rules).items():
            judges = left[0].rules[option]
            if not (left := [problem for problem in left if problem.rules[option] == value]):
                raise _native.BoardError(
                    f"{option} is {show(value)}; solutions are checked with the judge's, {judges}"
                )
        return left[0]

    @property
    def spec(self) -> Spec:
        spec: Spec = self.game_type._spec
        return spec

    @property
    def rules(self) -> dict[str, Any]:
        return self.spec.filled(self.spec.problems[self.name], self.spec.rules)

    @property
    def core(self) -> _native.Problem:
        """It chooses the boards, and simplifies them."""
        core: _native.Problem = self.game_type._core_type.problem(self.rules)
        return core

    @property
    def trace_arguments(self) -> str:
        rules = self.spec.problems[self.name].items()
        flags = (flag_of(name) + ("" if value is True else f"={value}") for name, value in rules)
        return " ".join(["trace", self.spec.name, *flags])

    def parse(self, text: str) -> Any:
        return self.game_type.parse(text, **self.rules)

    def replay(self, text: str, place: Place) -> Any:
        options = self.spec.filled({}, self.spec.replaying)
        return self.spec.record(self.parse(text), place=place, **options).to_replay()

    def answer(self, text: str) -> int:
        return int(self.parse(text).solve().answer)
