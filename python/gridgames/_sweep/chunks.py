"""Cutting a sweep into chunks of about equal time, and getting them solved in order."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator
from typing import TYPE_CHECKING

from .plan import Plan, Tally, solve_chunk

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

# Long beside the cost of sending a chunk; short beside someone's wait for the bar or for Ctrl-C.
_CHUNK_SECONDS = 0.25
_FIRST_SIZE = 16


def _next_size(tally: Tally, seconds: float) -> int:
    """Boards differ in cost a millionfold between options, so the last chunk is the only guide."""
    growth = min(8, _CHUNK_SECONDS / max(seconds, 1e-6))
    return max(_FIRST_SIZE, int(tally.boards * growth))


def solved_here(plan: Plan, before: Tally, threads: int | None) -> Generator[Tally, None, None]:
    """Gives the tally so far after each chunk."""
    size, total = _FIRST_SIZE, before
    while left := plan.boards - (done := total.boards):
        tally, seconds = solve_chunk(plan, plan.first + done, min(size, left), threads, total.room)
        size, total = _next_size(tally, seconds), total.plus(tally)
        yield total


def solved_by(
    executor: Executor, in_flight: int, plan: Plan, before: Tally, threads: int
) -> Generator[Tally, None, None]:
    """Results are taken in order, so what is done is always the first so many boards."""
    size, total, sent = _FIRST_SIZE, before, before.boards
    pending: deque[Future[tuple[Tally, float]]] = deque()
    try:
        while pending or sent < plan.boards:
            while len(pending) < in_flight and sent < plan.boards:
                count = min(size, plan.boards - sent)
                chunk = plan, plan.first + sent, count, threads, total.room
                pending.append(executor.submit(solve_chunk, *chunk))
                sent += count
            tally, seconds = pending.popleft().result()
            size, total = _next_size(tally, seconds), total.plus(tally)
            yield total
    finally:
        for future in pending:
            future.cancel()
