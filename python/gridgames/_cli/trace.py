"""Print every move of one game, in a stable form made for diff, or save them as a web page."""

from collections.abc import Sequence

from . import streams
from .options import Parser


def main(arguments: Sequence[str]) -> int:
    parser = Parser("trace", __doc__, lambda spec: (*spec.rules, *spec.replaying))
    parser.add_argument("--html", metavar="OUT", help="write a player to OUT; - is standard output")
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="default: standard input"
    )
    parsed, spec, options = parser.read(arguments)
    replaying = {option.name: options.pop(option.name) for option in spec.replaying}
    if parsed.html is not None:
        streams.check_output(parsed.html, parsed.file)
    with streams.opened(parsed.file) as read:
        game = spec.game._read(read, **options)
    if parsed.html is None:
        game._write_trace(streams.write, **replaying)
    else:
        streams.save(parsed.html, game.replay(**replaying)._as_page())
    return 0
