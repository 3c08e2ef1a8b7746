"""Measuring and printing."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def on_cores(count: int, work: Callable[[], object]) -> Callable[[], None]:
    """`work`, held to so many cores: building a batch has no `threads`, and takes all it finds."""
    cores = sorted(os.sched_getaffinity(0))

    def held() -> None:
        os.sched_setaffinity(0, cores[:count])
        work()
        os.sched_setaffinity(0, cores)

    return held


def rounds(count: int, *works: Callable[[], object]) -> list[list[float]]:
    """Each work's times. They take turns, so that a slow spell of the machine hits all alike."""
    times = [[seconds(work) for work in works] for _ in range(count)]
    return [list(own) for own in zip(*times, strict=True)]


def ratio(above: Sequence[float], below: Sequence[float]) -> float:
    return statistics.median(a / b for a, b in zip(above, below, strict=True))


def each(times: Sequence[float], count: int) -> str:
    """The median time for one of `count` things."""
    value = statistics.median(times) / count * 1e9
    units = ["ns", "µs", "ms", "s"]
    while value >= 999.5 and len(units) > 1:
        value, units = value / 1000, units[1:]
    return f"{value:.3g} {units[0]}"


def peak_bytes(code: str) -> int:
    """The most memory that a new Python process holds while it runs `code`. Linux only."""
    report = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    command = [sys.executable, "-c", f"import gridgames as gg; {code}; {report}"]
    return 1024 * int(subprocess.check_output(command))


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print("| " + " | ".join(head) + " |\n" + "|---" * len(head) + "|")
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)
    print()
