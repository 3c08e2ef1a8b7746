"""All that the commands, `sweep`, `check` and the pictures know of a game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from .._native import show
from .batch import Batch
from .game import Game
from .mistake import Mistake


class Option(NamedTuple):
    """A keyword in Python, and a flag on the command line."""

    name: str
    default: Any
    check: Callable[[str, Any], Any]
    """A function of the core, which checks a value's type and makes it plain."""
    help: str


class DebugPrint(NamedTuple):
    """The print that `check` asks for when it cannot follow a program's moves."""

    what: str
    when: str
    loops: tuple[tuple[str, str], ...]
    """Each loop's variable, and its number of rounds."""
    label: str
    values: tuple[str, ...]
    legend: str


@dataclass(frozen=True, eq=False)
class Spec:
    """Making one lists it in `GAMES`, and gives each of its classes a `_spec`."""

    name: str
    game: type[Game[Any]]
    batch: type[Batch[Any, Any]]
    answer: str
    """What an answer is, such as "best score". Answers are positive, or -1 for none."""
    recipe: tuple[Option, ...]
    """The options of `random`, with `shape` among them."""
    rules: tuple[Option, ...] = ()
    solving: tuple[Option, ...] = ()
    """The options of a batch's `solve`."""
    replaying: tuple[Option, ...] = ()
    """The options of `replay`, and of the trace."""
    no_answer: str = "none"
    """What a summary's table calls the answer -1."""
    without_answer: Callable[[Mapping[str, Any]], str] = lambda options: "have no answer"
    """What the games with answer -1 do, under a sweep's options."""
    debug_print: DebugPrint | None = None
    """A game that `check` knows must have one."""

    def __post_init__(self) -> None:
        GAMES[self.name] = self.game._spec = self.batch._spec = self

    @property
    def defaults(self) -> dict[str, Any]:
        every = *self.recipe, *self.rules, *self.solving, *self.replaying
        return {option.name: option.default for option in every}

    def filled(self, given: Mapping[str, Any], *groups: Iterable[Option]) -> dict[str, Any]:
        """Every option of the `groups`, checked: as it is given, or else its default."""
        options = {option.name: option for group in groups for option in group}
        if unknown := given.keys() - options:
            known = f"the {self.name} game has {', '.join(options)}"
            raise TypeError(f"{min(unknown)} is not an option here; {known}")
        return {name: it.check(name, given.get(name, it.default)) for name, it in options.items()}


GAMES: dict[str, Spec] = {}


def spec_of(name: str, kind: object, base: type) -> Spec:
    """The spec of the argument `name`, which must be a game's own subclass of `base`."""
    known = {spec.game if base is Game else spec.batch: spec for spec in GAMES.values()}
    if not (isinstance(kind, type) and kind in known):
        names = " or ".join(sorted(each.__name__ for each in known))
        raise TypeError(f"{name} is {show(kind)}; it must be the class {names}")
    return known[kind]


def mistakes(game_type: type[Game[Any]]) -> tuple[Mistake, ...]:
    """The mistakes that `check` can name in a solution of `StackGame` or `SharkGame`.

    >>> print(gg.mistakes(gg.SharkGame)[1])
    turns-clockwise: It turns a fish clockwise.
    """
    return tuple(spec_of("game_type", game_type, Game).game._core_type.mistakes())
