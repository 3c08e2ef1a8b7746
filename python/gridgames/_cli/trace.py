"""Print every move of one game, in a stable form made for diff, or save them as a web page."""

from collections.abc import Iterable, Sequence
from typing import Any

from .. import _arguments
from .._shark import options as shark
from .._stack import options as stack
from .._view.shark import trace as shark_trace
from .._view.stack import trace as stack_trace
from . import streams
from .options import GAMES, RULES, Parser


def main(arguments: Sequence[str]) -> int:
    parser = Parser("trace", __doc__, (*RULES, "max_turns", "max_nodes"))
    parser.add_argument("--html", metavar="OUT", help="write a player to OUT, and print nothing")
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="default: standard input"
    )
    parsed, given = parser.read(arguments)
    trace: Any
    if parsed.game == "stack":
        limit = _arguments.limit("max_turns", given.pop("max_turns", 1000))
        trace, game = stack_trace, _read(parsed.game, parsed.file, stack.rules(**given))
    else:
        limit = _arguments.limit("max_nodes", given.pop("max_nodes", None))
        trace, game = shark_trace, _read(parsed.game, parsed.file, shark.rules(**given))

    if parsed.html is None:
        _print(trace.lines(game, limit))
    else:
        game.replay(limit).save(parsed.html)
    return 0


def _read(game: str, file: str, rules: object) -> Any:
    kind = GAMES[game]
    with streams.opened(file) as read:
        return kind._wrap(kind._core_type.parse(read, rules))


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        streams.write(f"{line}\n".encode())
