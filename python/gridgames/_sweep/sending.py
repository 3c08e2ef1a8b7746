"""One chunk on an executor, until its result is back or there is no hope of it."""

from __future__ import annotations

import asyncio
import itertools
import os
import time
import warnings
from collections.abc import Callable
from concurrent import futures
from contextlib import suppress
from typing import Any

from .plan import Tally, solve_chunk

_MAX_FAILURES = 3
# On Windows, Ctrl-C cannot end a wait.
_SECONDS_PER_WAIT = 0.1
# A chunk that is this late is sent once more, and again after four times as long.
_OVERDUE_SECONDS = 60.0
_QUIET_SECONDS = 5.0
_SCHEDULER_SECONDS = 30.0


class Workers:
    """An executor, and what Dask can tell about it.

    Dask's executor leaves a future unsettled if the scheduler dies while the result is fetched.
    """

    def __init__(self, executor: futures.Executor) -> None:
        self.submit: Callable[..., Any] = executor.submit
        self.are_lost = False
        self.order = itertools.count()
        client: Any = getattr(executor, "_client", executor)
        self._client = client if hasattr(client, "nthreads") else None
        self._asked_at = time.monotonic()

    def check_now_and_then(self) -> None:
        if time.monotonic() - self._asked_at >= _QUIET_SECONDS:
            self.check()

    def check(self) -> None:
        if self._client is None:
            return
        try:
            threads = self._client.nthreads(callback_timeout=_SCHEDULER_SECONDS)
        except Exception as error:
            self.are_lost = True
            raise ConnectionError("the Dask scheduler has stopped answering") from error
        if not threads:
            warnings.warn("the Dask cluster has no workers; the sweep waits for one", stacklevel=1)
        self._asked_at = time.monotonic()


class SentChunk:
    def __init__(self, workers: Workers, *chunk: Any) -> None:
        self._workers, self._chunk = workers, chunk
        self._copies: list[futures.Future[tuple[Tally, float]]] = []
        self._failures, self._waited, self._patience = 0, 0.0, _OVERDUE_SECONDS
        self._first_was_lost = False
        self._send()

    def resend_if_lost_with(self, earlier: SentChunk) -> None:
        """Chunks are lost together, as when a cluster restarts. Each need not wait to be late."""
        is_back = any(copy.done() for copy in self._copies)
        if earlier._first_was_lost and self._sent_at < earlier._sent_at and not is_back:
            self._send()

    def _send(self) -> None:
        # Dask takes equal calls for one task, so that cancelling one would cancel the other.
        ticket, self._sent_at = os.urandom(8).hex(), next(self._workers.order)
        try:
            self._copies.append(self._workers.submit(solve_chunk, *self._chunk, ticket))
        except Exception:
            self._workers.check()
            raise

    def result(self) -> tuple[Tally, float] | None:
        """Waits for a moment. A late chunk may only be hard, so its first copy goes on too."""
        copy = next((it for it in self._copies if it.done()), self._copies[-1])
        was_done = copy.done()
        try:
            result = copy.result(_SECONDS_PER_WAIT)
            self._first_was_lost = not self._copies[0].done()
            return result
        except (Exception, asyncio.CancelledError) as error:
            if was_done or not isinstance(error, futures.TimeoutError | asyncio.TimeoutError):
                self._copies.remove(copy)
                self._failures += 1
                self._workers.check()
                if self._failures == _MAX_FAILURES or isinstance(error, futures.BrokenExecutor):
                    raise
        self._waited += _SECONDS_PER_WAIT
        if self._waited >= _QUIET_SECONDS:
            self._workers.check_now_and_then()
        if self._waited >= self._patience:
            self._patience *= 4
            self._send()
        elif not self._copies:
            self._send()
        return None

    def cancel(self) -> None:
        """Dask would wait for its scheduler to confirm each."""
        for copy in () if self._workers.are_lost else self._copies:
            if not copy.done():
                with suppress(Exception):
                    copy.cancel()
