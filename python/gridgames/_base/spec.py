"""All that the commands, `sweep`, `check` and the pictures know of a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from .arguments import show

Place = tuple[Sequence[tuple[int, int]], int]
"""A moment of a game: the cells chosen to get there, and the moves since the last choice."""


class Option(NamedTuple):
    """A keyword in Python, and a flag on the command line."""

    name: str
    default: Any
    check: Callable[[str, Any], Any]
    """A function of `arguments`, which checks a value's type and makes it plain."""
    help: str


@dataclass(frozen=True, eq=False)
class Spec:
    """Making one gives each of its classes a `_spec`."""

    name: str
    game: Any
    batch: Any
    answer: str
    """What an answer is, such as "best score". Answers are positive, or -1 for none."""
    recipe: tuple[Option, ...]
    """The options of `random`, with `shape` among them."""
    rules: tuple[Option, ...] = ()
    solving: tuple[Option, ...] = ()
    """The options of a batch's `solve`."""
    replaying: tuple[Option, ...] = ()
    """The options of `replay`, and of the trace."""
    problems: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The judge's problems by name, each with its rules where they are not the defaults."""
    without_answer: Callable[[Mapping[str, Any]], str] = lambda options: "have no answer"
    """What the games with answer -1 do, under a sweep's options."""
    state: Any = None
    draw: Any = None
    """A function from a game or a state to its `Picture`."""
    record: Any = None
    """A function from a game and the `replaying` options to its `Recording`. It may also be given
    a `place` to open at.
    """

    def __post_init__(self) -> None:
        for kind in filter(None, (self.game, self.batch, self.state)):
            kind._spec = self

    @cached_property
    def options(self) -> dict[str, Option]:
        every = *self.recipe, *self.rules, *self.solving, *self.replaying
        return {option.name: option for option in every}

    def check(self, **given: Any) -> dict[str, Any]:
        """These options as plain values, as the Rust core takes them."""
        return {name: self.options[name].check(name, value) for name, value in given.items()}

    def check_given(self, **rules: Any) -> dict[str, Any]:
        """Every rule, with `None` for those that are left to a text's line of rules."""
        given = {name: value for name, value in rules.items() if value is not None}
        return dict.fromkeys(rule.name for rule in self.rules) | self.check(**given)

    def unusual(self, options: Mapping[str, Any]) -> list[str]:
        """Those that differ from their defaults, as keywords."""
        changed = (name for name in options if options[name] != self.options[name].default)
        return [f"{name}={_short(options[name])}" for name in changed]

    def filled(self, given: Mapping[str, Any], *groups: Iterable[Option]) -> dict[str, Any]:
        """Every option of the `groups`, checked: as it is given, or else its default."""
        defaults = {option.name: option.default for group in groups for option in group}
        if unknown := given.keys() - defaults:
            known = ", ".join(defaults)
            raise TypeError(
                f"{min(unknown)} is not an option here; the {self.name} game has {known}"
            )
        return self.check(**{**defaults, **given})


def _short(value: object) -> object:
    return f"{value:.4g}" if isinstance(value, float) else value


def specs(base: type) -> list[Spec]:
    """Those of every game, which has its own subclass of `base`."""
    subclasses: list[type] = base.__subclasses__()
    return [vars(kind)["_spec"] for kind in subclasses if "_spec" in vars(kind)]


def spec_of(name: str, kind: Any, base: type) -> Spec:
    """The spec of the argument `name`, which must be a game's own subclass of `base`."""
    known = {spec: spec.game if issubclass(spec.game, base) else spec.batch for spec in specs(base)}
    for spec, own in known.items():
        if kind is own:
            return spec
    names = " or ".join(own.__name__ for own in known.values())
    raise TypeError(f"{name} is {show(kind)}; it must be the class {names}")


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"
