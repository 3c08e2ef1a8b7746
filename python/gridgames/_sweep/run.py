"""`sweep`."""

from __future__ import annotations

from contextlib import closing, nullcontext
from typing import TYPE_CHECKING, Any

from .._base.progress import progress_bar
from .._base.types import Whole
from .._native import counted, whole
from .checkpoint import Checkpoint
from .chunks import refuse_interpreters, solved_by, solved_here
from .plan import Plan, Tally
from .summary import BatchType, Summary

if TYPE_CHECKING:
    import os
    from collections.abc import Collection
    from concurrent.futures import Executor


def sweep(
    batch_type: type[BatchType],
    count: Whole,
    seed: Whole,
    first: Whole = 0,
    threads: Whole | None = None,
    progress: bool = False,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    *,
    in_flight: Whole = 64,
    keep: Collection[Whole | range] | Whole | None = None,
    **options: Any,
) -> Summary[BatchType]:
    """Make, solve and summarise boards `first` to `first + count - 1` of `seed`.

    Memory is bounded. The summary is the same for any threads, executor or interruption.

    Args:
        batch_type: `StackBatch` or `SharkBatch`.
        threads: How many solve each chunk: by default all cores, or one with an executor.
        progress: Show a progress bar.
        executor: Where to solve the chunks, such as Dask's `client.get_executor()`.
        checkpoint: A file to go on from, saved every two seconds or so, and on Ctrl-C.
        in_flight: The most chunks that the executor holds. Keep it above its number of workers.
        keep: Answers, as a collection or a range. The summary gets the indices of their boards.
        options: Those of the batch's `random`, and `max_turns` or `max_tree_size`.

    Raises:
        ValueError: If the checkpoint is damaged, in use or from another sweep. It is left as it is.
        ConnectionError: If Dask's scheduler stops answering.

    >>> summary = gg.sweep(gg.SharkBatch, 100_000, seed=1, keep=136)
    >>> summary.matches, summary.top[0]
    (5, (9380, 136))
    """
    plan = Plan.checked(batch_type, count, seed, first, options, keep)
    threads = None if threads is None else whole("threads", threads)
    plan.solve(0, 0, threads)  # The core checks the ranges, before any file is touched.
    in_flight = counted("in_flight", in_flight, 1_000_000)
    refuse_interpreters(executor)
    file = None if checkpoint is None else Checkpoint(checkpoint, plan)
    with file.opened() if file else nullcontext(Tally({}, [])) as tally:
        if executor is None:
            chunks = solved_here(plan, tally, threads)
        else:
            chunks = solved_by(executor, in_flight, plan, tally, threads or 1)
        with closing(chunks), progress_bar(progress, plan.boards, done=tally.boards) as report:
            for tally in chunks:
                if file:
                    file.note(tally)
                report(tally.boards)
    return Summary(plan, *tally)
