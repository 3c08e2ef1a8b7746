"""Make, solve and summarise seeded boards, in bounded memory."""

import argparse
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from os.path import realpath
from typing import Any

from .._base.extras import require
from .._base.outputs import TEXT
from .._native import __version__
from .._sweep import Summary, sweep
from .._sweep.checkpoint import NotSavedWarning
from . import streams
from .options import Parser, number

_COMMON = "count", "seed", "first", "threads"


def main(arguments: Sequence[str]) -> int:
    parser = _parser()
    parsed, spec, given = parser.read(arguments)
    given |= {name: getattr(parsed, name) for name in (*_COMMON, "checkpoint", "keep")}
    if parsed.save is not None and parsed.keep is None:
        parser.error("--save needs --keep, which says which boards to save")
    if parsed.save not in (None, "-"):
        if parsed.checkpoint and realpath(parsed.save) == realpath(parsed.checkpoint):
            parser.error("--save and --checkpoint name the same file")
        streams.check_output(parsed.save, TEXT)
    given["progress"] = streams.on_terminal()
    told: list[type[Warning]] = []

    def tell(warning: Warning | str, kind: type[Warning], *_: object) -> None:
        told.append(kind)
        streams.say(f"gridgames sweep: {warning}")

    with warnings.catch_warnings():
        warnings.simplefilter("always", NotSavedWarning)
        warnings.showwarning = tell  # type: ignore[assignment]
        if parsed.scheduler is None:
            summary = sweep(spec.batch, **given)
        else:
            summary = _on_cluster(parsed.scheduler, spec.batch, given)

    text = json.dumps(summary.to_dict()) if parsed.json else str(summary)
    try:
        if parsed.save is not None:
            summary._refuse_truncated("sweep in parts, with --first and a smaller --count")
            streams.save(parsed.save, TEXT, _kept_text(summary))
    finally:
        # The summary may have taken hours, so it is printed even if the saving fails.
        if parsed.save == "-":
            streams.say(text)
        else:
            streams.write(f"{text}\n".encode())
    return 2 if NotSavedWarning in told else 0


def _on_cluster(address: str, batch_type: Any, given: dict[str, Any]) -> Summary:
    client = require("distributed", "dask").Client(address)
    try:
        in_flight = 64 + 2 * sum(client.nthreads().values())
        return sweep(batch_type, executor=client.get_executor(), in_flight=in_flight, **given)
    except (OSError, ValueError):
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0]}"
        advice = f"The scheduler and every worker need gridgames {__version__}"
        raise OSError(f"the cluster failed with {cause}\n{advice}") from error
    finally:
        with suppress(Exception):
            client.close(timeout=5)


def _parser() -> Parser:
    parser = Parser("sweep", __doc__, lambda it: (*it.recipe, *it.rules, *it.solving), *_COMMON)
    add = parser.add_argument
    add("--json", action="store_true", help="print the whole summary as JSON")
    add("--scheduler", metavar="ADDRESS", help="solve on this Dask cluster")
    add("--checkpoint", metavar="FILE", help="save progress here, and go on from it")
    keep = "keep the boards with these answers, as 136 or 990-1000; may be repeated"
    add("--keep", type=_answers, action="append", metavar="ANSWERS", help=keep)
    add("--save", metavar="FILE", help="write the kept boards as text; - is standard output")
    return parser


def _answers(text: str) -> range:
    ends = re.fullmatch(r"(-?[^-]+)(?:-(-?[^-]+))?", text)
    if not ends or "," in text:
        raise argparse.ArgumentTypeError("give one answer or one range, like 136 or 990-1000")
    least, most = number(ends[1]), number(ends[2] or ends[1])
    if least > most:
        raise argparse.ArgumentTypeError(f"{least} is above {most}; put the lower answer first")
    return range(least, most + 1)


def _kept_text(summary: Summary) -> Iterator[bytes]:
    size = summary.batch([])._core.boards_in(streams.BYTES_PER_WRITE)
    for start in range(0, len(summary.indices), size):
        part = summary.batch(summary.indices[start : start + size])
        yield part.to_text(rules=start == 0).encode()
