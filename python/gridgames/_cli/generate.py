"""Print seeded random boards in the text format, one after another."""

from collections.abc import Sequence

from .. import _arguments
from .._progress import progress_bar
from . import streams
from .options import BATCHES, RECIPE, Parser


def main(arguments: Sequence[str]) -> int:
    parsed, given = Parser("generate", __doc__, ("count", "seed", "first", *RECIPE)).read(arguments)
    first, stop = _arguments.indices(given.pop("first", 0), given.pop("count"))
    random = BATCHES[parsed.game].random
    size = random(0, **given)._boards_per_part()
    with progress_bar(streams.bar_beside_output(), stop - first, delay=streams.BAR_DELAY) as report:
        for start in range(first, stop, size):
            batch = random(min(size, stop - start), first=start, **given)
            streams.write(batch.to_text().encode())
            report(start + len(batch) - first)
    return 0
