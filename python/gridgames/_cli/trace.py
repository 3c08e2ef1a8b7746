"""Print every move of one game, in a stable form made for diff, or save a replay or a picture."""

from argparse import Namespace
from collections.abc import Iterable, Sequence
from typing import Any

from .._base.outputs import GIF, HTML, SVG
from . import streams
from .options import Parser, number

_SUFFIXES = {"html": HTML, "gif": GIF, "svg": SVG}


def main(arguments: Sequence[str]) -> int:
    parser = _parser()
    parsed, spec, options = parser.read(arguments)
    form = next((it for it in _SUFFIXES if getattr(parsed, it) is not None), None)
    if parsed.first_turn < 1:
        parser.error(f"--first-turn is {parsed.first_turn}; turns count from 1")
    if parsed.first_turn > 1 and form is None:
        parser.error("--first-turn needs --html, --gif or --svg")
    if parsed.seconds is not None and form != "gif":
        parser.error("--seconds needs --gif")
    if parsed.bare and form != "svg":
        parser.error("--bare needs --svg")
    replaying = {option.name: options.pop(option.name) for option in spec.replaying}
    if form:
        streams.check_output(getattr(parsed, form), _SUFFIXES[form], parsed.file)
    with streams.opened(parsed.file) as read:
        game: Any = spec.game.parse(read, **options)
    if form:
        streams.save(getattr(parsed, form), _SUFFIXES[form], _drawn(game, form, parsed, replaying))
    else:
        game._core.write_trace(streams.write, **replaying)
    return 0


def _parser() -> Parser:
    parser = Parser("trace", __doc__, lambda spec: (*spec.rules, *spec.replaying))
    saved = parser.add_mutually_exclusive_group()
    saved.add_argument("--html", metavar="OUT", help="write a player to OUT; - is standard output")
    saved.add_argument("--gif", metavar="OUT", help="write an animation; it needs the extra gif")
    saved.add_argument("--svg", metavar="OUT", help="write a picture of the first position")
    parser.add_argument(
        "--first-turn",
        type=number,
        default=1,
        metavar="N",
        help="start OUT just before turn N, or the shark's bite N (default: 1)",
    )
    parser.add_argument(
        "--seconds", type=float, help="how long a GIF shows a frame (default: time to read it)"
    )
    parser.add_argument("--bare", action="store_true", help="an SVG with no title or legend")
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="default: standard input"
    )
    return parser


def _drawn(game: Any, form: str, parsed: Namespace, replaying: dict[str, Any]) -> Iterable[bytes]:
    if parsed.first_turn > 1:
        replaying = game._skip(parsed.first_turn - 1, **replaying)
    if form == "svg":
        picture = game._picture(**{it: replaying[it] for it in replaying.keys() & {"count_from"}})
        return [(picture.to_bare_svg() if parsed.bare else picture.to_svg()).encode()]
    replay = game.replay(**replaying)
    if form == "html":
        return [replay._page().encode()]
    flags = "--first-turn and --max-turns" if "max_turns" in replaying else "--first-turn"
    frames: Iterable[bytes] = replay._as_gif(parsed.seconds, f"choose a part with {flags}")
    return frames
