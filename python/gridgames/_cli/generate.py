"""Print seeded random boards in the text format, one after another."""

from collections.abc import Sequence

from .._native import index_range
from . import streams
from .options import Parser


def main(arguments: Sequence[str]) -> int:
    parser = Parser("generate", __doc__, lambda spec: spec.recipe, "count", "seed", "first")
    parsed, spec, options = parser.read(arguments)
    first, stop = index_range(parsed.first, parsed.count)
    size = spec.batch.random(0, parsed.seed, **options)._core.boards_in(streams.BYTES_PER_WRITE)
    with streams.bar(stop - first) as report:
        for start in range(first, stop, size):
            batch = spec.batch.random(min(size, stop - start), parsed.seed, start, **options)
            streams.write(batch.to_text().encode())
            report(start + len(batch) - first)
    return 0
