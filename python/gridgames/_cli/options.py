"""The options that commands share. Each mirrors the keyword of the same name in Python."""

import argparse
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Any, NoReturn

from .._base.spec import GAMES, Option, Spec
from .._native import cell_or_size, cells, chance, flag, limit, origin, show, whole
from . import shell, streams


def number(text: str) -> int:
    """A whole number, also as `1_000_000`, `1,000,000` or `2.5e6`."""
    if len(text) > 40:
        raise argparse.ArgumentTypeError(f"{show(text)} is too long")
    if re.fullmatch(r"(-?\d+|\d{1,3}([,_]\d{3})+)(\.\d*)?([eE]\+?\d\d?)?", text.strip()):
        numerator, denominator = Decimal(text.replace(",", "")).as_integer_ratio()
        # In much of the world, 1.000 is a thousand.
        if denominator == 1 and not re.fullmatch(r"-?\d{1,3}\.000", text.strip()):
            return numerator
    raise argparse.ArgumentTypeError(f"{show(text)} is not a whole number, like 1000 or 2.5e3")


def _number_or_none(text: str) -> int | None:
    return None if text.lower() == "none" else number(text)


def _pair(text: str) -> tuple[int, int]:
    parts = re.split("[xX×,]", text)
    if len(parts) != 2:
        raise argparse.ArgumentTypeError(f"{show(text)} is not two numbers, like 3x5 or 0,2")
    return number(parts[0]), number(parts[1])


def _pairs(text: str) -> list[tuple[int, int]]:
    """Also as a report writes them: (0, 0), (2, 2)."""
    pairs = re.sub(r"\)\s*,|[()]", " ", text)
    return [_pair(pair) for pair in re.sub(r",\s+", ",", pairs).split()]


# By the check of an option's type: how argparse takes it.
_KINDS: dict[object, dict[str, Any]] = {
    whole: {"type": number},
    origin: {"type": number},
    limit: {"type": _number_or_none},
    chance: {"type": float},
    flag: {"action": argparse.BooleanOptionalAction},
    cell_or_size: {"type": _pair},
    cells: {"type": _pairs},
}

_OF_EVERY_GAME: dict[str, dict[str, Any]] = {
    "count": {"required": True, "help": "how many boards"},
    "seed": {"required": True, "help": "which series of boards"},
    "first": {"default": 0, "help": "the index of the first board (default: 0)"},
    "threads": {"help": "default: all cores"},
}


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _help(option: Option) -> str:
    default = f"{option.default:.3g}" if option.check is chance else option.default
    if option.check is cell_or_size:
        default = ("x" if option.name == "shape" else ",").join(map(str, default))
    return option.help if option.check in (flag, cells) else f"{option.help} (default: {default})"


class PlainParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        streams.say(f"{self.format_usage()}{self.prog}: error: {message}")
        raise SystemExit(2)


class Parser(PlainParser):
    """Takes GAME, the options that `options_of` picks from its spec, and the `common` ones."""

    def __init__(
        self,
        command: str,
        description: str | None,
        options_of: Callable[[Spec], Iterable[Option]],
        *common: str,
    ) -> None:
        # An abbreviation that works today would break when a later release adds an option.
        super().__init__(prog=f"gridgames {command}", description=description, allow_abbrev=False)
        self.add_argument("game", choices=GAMES, metavar="GAME", help=" or ".join(GAMES))
        for name in common:
            self.add_argument(_flag(name), type=number, **_OF_EVERY_GAME[name])
        self._options_of = options_of
        self._by_name: dict[str, dict[str, Option]] = {}
        for spec in GAMES.values():
            for option in options_of(spec):
                self._by_name.setdefault(option.name, {})[spec.name] = option
        for name, by_game in self._by_name.items():
            # Games that share an option's name must agree on its type.
            (check,) = {option.check for option in by_game.values()}
            text = "; ".join(f"{game}: {_help(option)}" for game, option in by_game.items())
            self.add_argument(_flag(name), **_KINDS[check], help=text, default=argparse.SUPPRESS)

    def read(self, arguments: Sequence[str]) -> tuple[argparse.Namespace, Spec, dict[str, Any]]:
        """All arguments, the game's spec, and its options. A rule that is not given is left out."""
        parsed = self.parse_intermixed_args(list(shell.expanded(arguments)))
        given = {name: getattr(parsed, name) for name in self._by_name if hasattr(parsed, name)}
        for name in given:
            if parsed.game not in (games := self._by_name[name]):
                self.error(f"{_flag(name)} is an option of the {' or '.join(games)} game")
        spec = GAMES[parsed.game]
        wanted = [it for it in self._options_of(spec) if it.name in given or it not in spec.rules]
        return parsed, spec, spec.filled(given, wanted)
