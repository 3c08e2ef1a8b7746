"""The judge's three problems."""

from typing import Any

from .._arguments import show
from .._shark import options as shark_options
from .._shark.game import SharkGame
from .._stack import options as stack_options
from .._stack.game import StackGame
from .problem import Problem
from .shark import SharkProblem
from .stack import BottomOnlyProblem, StackProblem

PROBLEMS: dict[str, Problem[Any]] = {
    problem.name: problem for problem in (StackProblem(), BottomOnlyProblem(), SharkProblem())
}


def problem_of(game: object, rules: dict[str, Any]) -> Problem[Any]:
    """A solution is never told the rule options, so they must be those of one of the problems."""
    if game is StackGame:
        _refuse_unknown(rules, "goal", "bottom_only")
        goal, bottom_only = stack_options.rules(**rules)
        _require("goal", goal, 4)
        return PROBLEMS[BottomOnlyProblem.name if bottom_only else StackProblem.name]
    if game is SharkGame:
        _refuse_unknown(rules, "start")
        _require("start", shark_options.rules(**rules), (0, 0))
        return PROBLEMS[SharkProblem.name]
    raise TypeError(f"game is {show(game)}; it must be the class StackGame or SharkGame")


def _refuse_unknown(rules: dict[str, Any], *known: str) -> None:
    if unknown := rules.keys() - known:
        raise TypeError(f"{min(unknown)} is no option; this game's rules are {', '.join(known)}")


def _require(name: str, value: object, judges: object) -> None:
    if value != judges:
        raise ValueError(f"{name} is {value}; solutions are checked with the judge's, {judges}")
