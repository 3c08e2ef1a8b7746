"""The options that commands share. Each mirrors the keyword of the same name in Python."""

import argparse
import re
from collections.abc import Sequence
from typing import Any

from .._arguments import show
from .._shark.batch import SharkBatch
from .._shark.game import SharkGame
from .._stack.batch import StackBatch
from .._stack.game import StackGame

GAMES: dict[str, Any] = {"stack": StackGame, "shark": SharkGame}
BATCHES: dict[str, Any] = {"stack": StackBatch, "shark": SharkBatch}

RULES = ("goal", "bottom_only", "start")
RECIPE = ("shape", "pieces", "red", "blue")


def number(text: str) -> int:
    """A whole number, also as `1_000_000`, `1,000,000` or `1e6`."""
    if len(text) > 40:
        raise argparse.ArgumentTypeError(f"{show(text)} is too long")
    match = re.fullmatch(r"(-?\d+|\d{1,3}(?:[,_]\d{3})+)(?:e(\d\d?))?", text.strip())
    if not match:
        raise argparse.ArgumentTypeError(f"{show(text)} is not a whole number")
    return int(re.sub("[,_]", "", match[1])) * int(10 ** int(match[2] or 0))


def _turn_limit(text: str) -> int | None:
    return None if text.lower() == "none" else number(text)


def _pair(text: str) -> tuple[int, int]:
    parts = re.split("[xX×,]", text)
    if len(parts) != 2:
        raise argparse.ArgumentTypeError(f"{show(text)} is not two numbers, like 3x5 or 0,2")
    return number(parts[0]), number(parts[1])


# For each option: the game it belongs to, if only one, and how argparse takes it.
_OPTIONS: dict[str, tuple[str | None, dict[str, Any]]] = {
    "count": (None, {"type": number, "required": True, "help": "how many boards"}),
    "seed": (None, {"type": number, "required": True, "help": "which series of boards"}),
    "first": (None, {"type": number, "help": "the index of the first board (default: 0)"}),
    "shape": (None, {"type": _pair, "metavar": "RxC", "help": "default: 12x12, or 4x4 for shark"}),
    "pieces": ("stack", {"type": number, "help": "how many pieces (default: 10)"}),
    "red": ("stack", {"type": float, "help": "the chance of a red cell (default: a third)"}),
    "blue": ("stack", {"type": float, "help": "the chance of a blue cell (default: a third)"}),
    "goal": ("stack", {"type": number, "help": "the height that finishes (default: 4)"}),
    "bottom_only": ("stack", {"action": "store_true", "help": "the rules of problem 17780"}),
    "max_turns": ("stack", {"type": _turn_limit, "help": "a turn, or 'none' (default: 1000)"}),
    "start": ("shark", {"type": _pair, "metavar": "ROW,COL", "help": "first bite (default: 0,0)"}),
    "max_nodes": ("shark", {"type": number, "help": "the most bites that a search may try"}),
    "threads": (None, {"type": number, "help": "default: all cores"}),
}


class Parser(argparse.ArgumentParser):
    """Takes GAME and the shared options that are named. Those not given keep Python's defaults."""

    def __init__(self, command: str, description: str | None, shared: Sequence[str]) -> None:
        # An abbreviation that works today would break when a later release adds an option.
        super().__init__(prog=f"gridgames {command}", description=description, allow_abbrev=False)
        self._shared = shared
        self.add_argument("game", choices=GAMES, metavar="GAME", help="stack or shark")
        for name in shared:
            game, settings = _OPTIONS[name]
            text = f"{game}: {settings['help']}" if game else settings["help"]
            settings = {**settings, "help": text, "default": argparse.SUPPRESS}
            self.add_argument(_flag(name), **settings)

    def read(self, arguments: Sequence[str]) -> tuple[argparse.Namespace, dict[str, Any]]:
        """All arguments, and the shared options that were given, as keywords."""
        parsed = self.parse_intermixed_args(arguments)
        given = {name: getattr(parsed, name) for name in self._shared if hasattr(parsed, name)}
        for name in given:
            if _OPTIONS[name][0] not in (None, parsed.game):
                self.error(f"{_flag(name)} is an option of the {_OPTIONS[name][0]} game")
        return parsed, given


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
