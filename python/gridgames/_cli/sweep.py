"""Make, solve and summarise seeded boards, in constant memory."""

import json
from collections.abc import Sequence
from contextlib import ExitStack

from .._base.extras import require
from .._sweep import sweep
from . import streams
from .options import Parser


def main(arguments: Sequence[str]) -> int:
    common = "count", "seed", "first", "threads"
    parser = Parser("sweep", __doc__, lambda it: (*it.recipe, *it.rules, *it.solving), *common)
    parser.add_argument("--json", action="store_true", help="print the whole summary as JSON")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="solve on this Dask cluster")
    parser.add_argument(
        "--checkpoint", metavar="FILE", help="save progress here, and go on from it"
    )
    parsed, spec, given = parser.read(arguments)
    given |= {name: getattr(parsed, name) for name in (*common, "checkpoint")}
    with ExitStack() as connections:
        if parsed.scheduler is not None:
            client = connections.enter_context(
                require("distributed", "dask").Client(parsed.scheduler)
            )
            given["executor"] = client.get_executor()
            given["in_flight"] = 64 + 2 * sum(client.nthreads().values())
        summary = sweep(spec.batch, progress=streams.on_terminal(), **given)
    print(json.dumps(summary.to_dict()) if parsed.json else summary)
    return 0
