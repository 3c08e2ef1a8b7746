"""Print every move of one game, in a stable form made for diff, or save a replay."""

from collections.abc import Sequence
from typing import Any

from .._base.outputs import GIF, HTML
from . import streams
from .options import Parser


def main(arguments: Sequence[str]) -> int:
    parser = Parser("trace", __doc__, lambda spec: (*spec.rules, *spec.replaying))
    saved = parser.add_mutually_exclusive_group()
    saved.add_argument("--html", metavar="OUT", help="write a player to OUT; - is standard output")
    saved.add_argument("--gif", metavar="OUT", help="write an animation; it needs the extra gif")
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="default: standard input"
    )
    parsed, spec, options = parser.read(arguments)
    replaying = {option.name: options.pop(option.name) for option in spec.replaying}
    if (out := parsed.html if parsed.gif is None else parsed.gif) is not None:
        streams.check_output(out, HTML if parsed.gif is None else GIF, parsed.file)
    with streams.opened(parsed.file) as read:
        game: Any = spec.game.parse(read, **options)
    if out is None:
        game._core.write_trace(streams.write, **replaying)
    elif parsed.gif is None:
        streams.save(out, HTML, [game.replay(**replaying)._page().encode()])
    else:
        from .._view import gif

        recording = game._record(**replaying)
        gif.check(recording.length, None, "lower --max-turns, or use --html")
        streams.save(out, GIF, recording.to_replay()._as_gif(None))
    return 0
