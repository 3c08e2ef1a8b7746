"""Make, solve and summarise seeded boards, in constant memory."""

import json
from collections.abc import Sequence
from contextlib import ExitStack

from .._extras import require
from .._sweep import sweep
from . import streams
from .options import BATCHES, RECIPE, RULES, Parser


def main(arguments: Sequence[str]) -> int:
    shared = ("count", "seed", "first", *RECIPE, *RULES, "max_turns", "threads")
    parser = Parser("sweep", __doc__, shared)
    parser.add_argument("--json", action="store_true", help="print the whole summary as JSON")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="solve on this Dask cluster")
    parser.add_argument(
        "--checkpoint", metavar="FILE", help="save progress here, and go on from it"
    )
    parsed, given = parser.read(arguments)
    with ExitStack() as connections:
        if parsed.scheduler is not None:
            client = connections.enter_context(
                require("distributed", "dask").Client(parsed.scheduler)
            )
            given["executor"] = client.get_executor()
            given["in_flight"] = 64 + 2 * sum(client.nthreads().values())
        kind, progress = BATCHES[parsed.game], streams.on_terminal()
        summary = sweep(kind, progress=progress, checkpoint=parsed.checkpoint, **given)
    print(json.dumps(summary.to_dict()) if parsed.json else summary)
    return 0
