"""Measures every figure in docs/performance.md. It needs Linux, g++ and gridgames installed."""

import argparse
import runpy
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import baseline
import numpy as np
from timing import each, on_cores, peak_bytes, ratio, rounds, table

import gridgames as gg
from gridgames import _native

ROOT = Path(__file__).parents[1]
Row = list[str]
# Its place among the SIMD levels of x86-64: none, SSE2, SSE4.2, AVX2 and AVX-512.
AVX2 = 3


class Workload(NamedTuple):
    batch: Any
    solve_in_cpp: Callable[..., Any]
    make: Callable[..., baseline.Boards]
    boards: int
    rounds: int
    options: dict[str, Any]


def stack(blue: float) -> Workload:
    make = partial(baseline.stack_boards, side=12, pieces=10, blue=blue)
    options = {"red": (1 - blue) / 2, "blue": blue}
    return Workload(gg.StackBatch, baseline.solve_stack, make, 20_000, 25, options)


def shark(side: int, boards: int, count: int) -> Workload:
    make = partial(baseline.shark_boards, side=side)
    return Workload(
        gg.SharkBatch, baseline.solve_shark, make, boards, count, {"shape": (side, side)}
    )


WORKLOADS = {
    "stack-walls": stack(1 / 3),
    "stack-open": stack(0.1),
    "shark-4x4": shark(4, 1_000_000, 25),
    "shark-5x5": shark(5, 100_000, 9),
    "shark-6x6": shark(6, 10_000, 3),
}
JUDGE_SIZED = list(WORKLOADS)[:3]


def with_avx2(work: Callable[[], object]) -> None:
    _native.use_simd_level(min(AVX2, _native.simd_levels() - 1))
    work()
    _native.use_simd_level(None)


def against_cpp(name: str, seed: int) -> Row:
    work = WORKLOADS[name]
    count = work.boards
    boards, expected = work.make(count, seed=seed), []
    batch = work.batch(*boards)
    work.solve_in_cpp(*(array[:0] for array in boards))  # Compiles it.
    cpp, one, avx2, two = rounds(
        work.rounds,
        lambda: expected.append(work.solve_in_cpp(*boards)),
        on_cores(1, lambda: work.batch(*boards).solve()),
        on_cores(1, lambda: with_avx2(lambda: work.batch(*boards).solve())),
        on_cores(2, lambda: work.batch(*boards).solve()),
    )
    if not all(np.array_equal(batch.solve(threads=threads), expected[0]) for threads in (1, 2)):
        raise SystemExit(f"{name}: the answers differ from the baseline's")
    speeds = [each(cpp, count), each(one, count), f"**{ratio(cpp, one):.0f}×**"]
    return [name, f"{count:,}", *speeds, f"{ratio(cpp, avx2):.0f}×", f"{ratio(one, two):.1f}×"]


def batches(seed: int) -> None:
    head = ["Workload", "Boards", "C++", "gridgames", "Faster by", "With AVX2", "Two cores"]
    table(head, (against_cpp(name, seed) for name in WORKLOADS))


def every_move(seed: int) -> None:
    """These calls can skip no move of an endless game, so they do the work that the C++ does."""
    work = WORKLOADS["stack-walls"]
    boards = work.make(work.boards, seed=seed)
    stepped, expected = gg.StackBatch(*boards), work.solve_in_cpp(*boards)
    tallied = stepped.tally().answer
    stepped.step(turns=1000)
    finishes = np.where(stepped.state().done, stepped.state().turn, -1)
    if not (np.array_equal(tallied, expected) and np.array_equal(finishes, expected)):
        raise SystemExit("tally or step: the answers differ from the baseline's")

    def row(name: str, call: Callable[[], object]) -> Row:
        cpp, one, avx2, two = rounds(
            9,
            lambda: work.solve_in_cpp(*boards),
            on_cores(1, call),
            on_cores(1, lambda: with_avx2(call)),
            on_cores(2, call),
        )
        speeds = [each(cpp, work.boards), each(one, work.boards), f"**{ratio(cpp, one):.1f}×**"]
        return [name, *speeds, f"{ratio(cpp, avx2):.1f}×", f"{ratio(one, two):.1f}×"]

    rows = [
        row("`tally()`", lambda: gg.StackBatch(*boards).tally()),
        row("`step(turns=1000)`", lambda: gg.StackBatch(*boards).step(turns=1000)),
    ]
    table(["Call", "C++", "gridgames", "Faster by", "With AVX2", "Two cores"], rows)


def tree_limits(seed: int) -> None:
    batch, limits = gg.SharkBatch.random(100, seed, shape=(8, 8)), (1000, 10_000, 100_000)
    solves = [partial(batch.solve, max_tree_size=limit, threads=1) for limit in limits]
    all_times = rounds(5, *solves)

    def row(limit: int, times: list[float]) -> Row:
        too_large = (batch.tree_size(max_tree_size=limit) == -1).mean()
        cost = ratio(times, all_times[0])
        return [f"{limit:,}", f"{too_large:.0%}", each(times, len(batch)), f"{cost:.3g}"]

    head = ["`max_tree_size`", "Too large", "Time", "Against 1,000"]
    table(head, map(row, limits, all_times))


def against_solve(name: str, batch: Any, call: Callable[[], object]) -> Row:
    calling, solving = rounds(9, call, lambda: batch.solve(threads=1))
    return [name, each(calling, len(batch)), f"{ratio(calling, solving):.2g}"]


def batch_calls(seed: int) -> None:
    stacks, sharks = gg.StackBatch.random(50_000, seed), gg.SharkBatch.random(500_000, seed)
    begun = sharks.copy()
    begun.step()
    begun = begun[~begun.state().done]
    large = gg.SharkBatch.random(2000, seed, shape=(6, 6))
    rows: list[tuple[str, Any, Callable[[], object]]] = [
        ("`StackBatch.step()`", stacks, lambda: stacks.copy().step(threads=1)),
        ("`StackBatch.cycle()`", stacks, lambda: stacks.cycle(threads=1)),
        ("`SharkBatch.step()`, the first", sharks, lambda: sharks.copy().step(threads=1)),
        ("`SharkBatch.hunts()`", sharks, lambda: sharks.hunts(threads=1)),
        ("`SharkBatch.tree_size()`", sharks, lambda: sharks.tree_size(threads=1)),
        ("`SharkBatch.values()`, after a step", begun, lambda: begun.values(threads=1)),
        ("`SharkGame.solve()`, 6×6, one by one", large, lambda: [game.solve() for game in large]),
    ]
    table(["Call", "Time", "In batch solves"], (against_solve(*row) for row in rows))


def sides(seed: int) -> None:
    def batch(side: int) -> gg.StackBatch:
        count = min(20_000, 200_000_000 // side**2)
        return gg.StackBatch.random(count, seed, shape=(side, side), red=0.45, blue=0.1)

    def row(side: int) -> Row:
        own, unit = batch(side), batch(16)
        times, units = rounds(9, lambda: own.solve(threads=1), lambda: unit.solve(threads=1))
        cost = ratio(times, units) * len(unit) / len(own)
        return [f"{side}", each(times, len(own)), f"{cost:.2g}"]

    head = ["Side", "Time", "Against a side of 16"]
    table(head, map(row, (4, 8, 12, 16, 17, 24, 32, 64, 128, 256, 257)))


def engines(seed: int) -> None:
    """A small batch is played in bytes, and one of `fewest` boards or more in bits."""

    def row(side: int, pieces: int, goal: int) -> Row:
        batch = gg.StackBatch.random(24_000, seed, shape=(side, side), pieces=pieces, goal=goal)
        fewest = 2000 if pieces <= 10 and goal <= 4 else 3000

        def solve_in_parts(size: int) -> Callable[[], object]:
            parts = [batch[start : start + size] for start in range(0, len(batch), size)]
            return lambda: [part.solve(threads=1) for part in parts]

        in_bytes, *in_bits = rounds(9, *map(solve_in_parts, (1600, fewest, len(batch))))
        gains = [f"{ratio(in_bytes, times):.1f}×" for times in in_bits]
        return [f"{side}×{side}", f"{pieces}", f"{goal}", f"{fewest:,}", *gains]

    head = ["Board", "Pieces", "Goal", "Bits from", "Gain there", "At 24,000 boards"]
    boards = (4, 4, 4), (6, 8, 4), (12, 4, 4), (12, 10, 4), (12, 32, 4), (12, 32, 8), (12, 15, 12)
    table(head, (row(*board) for board in boards))


def one_game(name: str, seed: int) -> Row:
    work = WORKLOADS[name]
    boards = work.make(5000, seed=seed)
    games = list(work.batch(*boards))
    naive = runpy.run_path(str(ROOT / "tests/python/support/reference.py"))[name[:5].title()]
    texts = [game.to_text() for game in games[: 1000 if work.batch is gg.SharkBatch else 100]]
    python, cpp, ours = rounds(
        5,
        lambda: [naive.parse(text).answer() for text in texts],
        lambda: work.solve_in_cpp(*boards),
        lambda: [game.solve().answer for game in games],
    )
    count = len(games)
    return [
        name,
        each(python, len(texts)),
        each(cpp, count),
        each(ours, count),
        f"{ratio(cpp, ours):.1f}×",
    ]


def games(seed: int) -> None:
    head = ["Workload", "Naive Python", "C++", "`game.solve()`", "Faster than C++ by"]
    table(head, (one_game(name, seed) for name in JUDGE_SIZED))


def step_cost(name: str, games: list[Any], step: Callable[[], object]) -> Row:
    def empty() -> None:
        pass

    def call_empty() -> None:
        for _ in games:
            empty()

    def reset() -> None:
        for game in games:
            game.reset()

    calls, _, steps = rounds(301, call_empty, reset, step)
    return [name, each(steps, len(games)), f"{ratio(steps, calls):.1f}"]


def steps(seed: int) -> None:
    stacks, sharks = list(gg.StackBatch.random(500, seed)), list(gg.SharkBatch.random(500, seed))

    def turns() -> None:
        for game in stacks:
            game.step()

    def pieces() -> None:
        for game in stacks:
            game.step_piece()

    def bites() -> None:
        for game in sharks:
            game.step((0, 0))

    rows = [
        step_cost("`StackGame.step()`, 10 pieces", stacks, turns),
        step_cost("`StackGame.step_piece()`", stacks, pieces),
        step_cost("`SharkGame.step(cell)`, 15 fish", sharks, bites),
    ]
    table(["Call", "Time", "In empty Python calls"], rows)


def large_boards(seed: int) -> None:
    def row(pieces: int) -> Row:
        game = gg.StackGame.random(seed, shape=(1000, 1000), pieces=pieces, blue=0.01, goal=100)
        turns = 200

        def play() -> None:
            game.reset()
            for _ in range(turns):
                game.step()

        stepping, _, solving = rounds(9, play, game.reset, lambda: game.solve(turns))
        return [f"{pieces:,}", each(stepping, turns * pieces), each(solving, turns * pieces)]

    table(
        ["Pieces on 1000×1000", "A move in `step`", "A move in `solve`"], map(row, (5000, 50_000))
    )


def around_the_solver(name: str, seed: int) -> Row:
    work = WORKLOADS[name]
    count = 20 * work.boards
    make = partial(work.batch.random, seed=seed, **work.options)
    batch, idle = make(work.boards), peak_bytes("pass")
    making, solving = rounds(
        5, lambda: make(work.boards, threads=1), lambda: batch.solve(threads=1)
    )
    direct, sweeping = rounds(
        5, lambda: make(count).solve(), lambda: gg.sweep(work.batch, count, seed, **work.options)
    )
    held = peak_bytes(f"gg.{work.batch.__name__}.random({count}, 1)") - idle
    times = [each(times, work.boards) for times in (making, solving)]
    return [name, *times, f"{ratio(direct, sweeping):.0%}", f"{held / count:.0f}"]


def stages(seed: int) -> None:
    head = ["Workload", "`random`", "`solve`", "Rate of `sweep`", "Bytes a board"]
    table(head, (around_the_solver(name, seed) for name in JUDGE_SIZED))


def whole_jobs(seed: int) -> None:
    def rows(folder: Path) -> Iterator[Row]:
        text = gg.SharkBatch.random(1_000_000, seed).to_text()
        (folder / "boards.txt").write_text(text)
        command = [sys.executable, "-m", "gridgames", "solve", "shark", str(folder / "boards.txt")]
        splitting, solving = rounds(
            5,
            lambda: list(map(int, text.split())),
            lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True),
        )
        share = f"{ratio(solving, splitting):.1%} of `list(map(int, text.split()))`"
        yield ["`gridgames solve`, a million shark boards", each(solving, 1), share]
        peaks = []
        (sweeping,) = rounds(
            1, lambda: peaks.append(peak_bytes("gg.sweep(gg.SharkBatch, 10**9, 1)"))
        )
        yield [
            "`sweep`, a billion shark boards",
            each(sweeping, 1),
            f"{peaks[0] / 1e6:.0f} MB at most",
        ]

    with tempfile.TemporaryDirectory() as folder:
        table(["Job", "Time", "Note"], rows(Path(folder)))


SECTIONS = {
    section.__name__: section
    for section in (
        batches,
        every_move,
        tree_limits,
        batch_calls,
        sides,
        engines,
        games,
        steps,
        large_boards,
        stages,
        whole_jobs,
    )
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=SECTIONS, action="append", help="one table; may repeat")
    arguments = parser.parse_args()
    for section in arguments.only or SECTIONS:
        SECTIONS[section](arguments.seed)
