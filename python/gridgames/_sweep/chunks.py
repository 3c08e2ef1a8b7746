"""Cutting a sweep into chunks of about equal time, and getting them solved in order."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Generator
from typing import TYPE_CHECKING

from .._native import cores
from .plan import Plan, Tally, solve_chunk

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Long beside the cost of sending a chunk; short beside someone's wait for the bar or for Ctrl-C.
_CHUNK_SECONDS = 0.25
_MOST_GROWTH = 8
_FIRST_IN_FLIGHT = 4


def refuse_interpreters(executor: Executor | None) -> None:
    if any(kind.__name__ == "InterpreterPoolExecutor" for kind in type(executor).__mro__):
        raise TypeError(
            "executor is an InterpreterPoolExecutor, but gridgames and numpy load in only one "
            "interpreter of a process; leave it out, since a sweep already uses all cores"
        )


def _next_size(tally: Tally, seconds: float) -> int:
    """Boards differ in cost a millionfold between options, so the last chunk is the only guide."""
    growth = min(_MOST_GROWTH, _CHUNK_SECONDS / max(seconds, 1e-6))
    return math.ceil(tally.boards * growth)


def solved_here(plan: Plan, before: Tally, threads: int | None) -> Generator[Tally, None, None]:
    """Gives the tally so far after each chunk, which has at least a board for each thread."""
    size, total, least = 1, before, threads or cores()
    while left := plan.boards - (done := total.boards):
        count = min(max(size, least), left)
        tally, seconds = solve_chunk(plan, plan.first + done, count, threads, total.room)
        size, total = _next_size(tally, seconds), total.plus(tally)
        yield total


def solved_by(
    executor: Executor, in_flight: int, plan: Plan, before: Tally, threads: int
) -> Generator[Tally, None, None]:
    """Results are taken in order, so what is done is always the first boards.

    Few chunks are out until they have grown to their size, or until they keep us waiting.
    """
    from .sending import SentChunk, Workers

    size, total, sent = threads, before, before.boards
    workers, allowed, widened_at = Workers(executor), _FIRST_IN_FLIGHT, time.monotonic()
    pending: deque[SentChunk] = deque()
    try:
        while pending or sent < plan.boards:
            while len(pending) < min(allowed, in_flight) and sent < plan.boards:
                count = min(max(size, threads), plan.boards - sent)
                chunk = plan, plan.first + sent, count, threads, total.room
                pending.append(SentChunk(workers, *chunk))
                sent += count
            if result := pending[0].result():
                (first := pending.popleft()).cancel()
                for later in pending:
                    later.resend_if_lost_with(first)
                size, total = _next_size(*result), total.plus(result[0])
                yield total
            is_grown = result and result[1] * _MOST_GROWTH >= _CHUNK_SECONDS
            if is_grown or time.monotonic() - widened_at >= 1:
                allowed, widened_at = min(2 * allowed, in_flight), time.monotonic()
    finally:
        for unfinished in pending:
            unfinished.cancel()
