"""Ctrl-C, processes, threads and limits."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import pytest
from boards import SHARK_TEXT

import gridgames as gg

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")
HARD_SHARKS = {"seed": 1, "shape": (2, 32), "start": (0, 15)}
# Its pieces all cross one another's paths, and they cannot all meet.
HARD_STACKS = {"seed": 1, "shape": (300, 300), "pieces": 500, "blue": 0.001, "goal": 500}


@contextmanager
def signalled(handler=signal.default_int_handler):
    """Runs the handler of Ctrl-C, or another, once the block has worked for a moment."""
    if sys.platform == "win32":
        # It has no timer signals. A long call releases the GIL, so a thread can press Ctrl-C.
        (timer := threading.Timer(0.02, signal.raise_signal, [signal.SIGINT])).start()
        yield
        return timer.join()
    previous = signal.signal(signal.SIGVTALRM, handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


@pytest.mark.parametrize(
    ("make", "call"),
    [
        (lambda: gg.StackGame.random(**HARD_STACKS), lambda it: it.solve(max_turns=None)),
        (lambda: gg.StackGame.random(**HARD_STACKS), lambda it: it.cycle()),
        (lambda: gg.StackGame(*snake(90), goal=9000), lambda it: it.step()),
        (lambda: gg.StackBatch.random(3, **HARD_STACKS), lambda it: it.solve(max_turns=None)),
        (lambda: gg.StackBatch.random(200_000, 1, blue=0), lambda it: it.solve(max_turns=None)),
        (lambda: gg.SharkGame.random(**HARD_SHARKS), lambda it: it.solve()),
        (lambda: gg.SharkGame.random(**HARD_SHARKS), lambda it: it.step()),
        (lambda: gg.SharkBatch.random(999, **HARD_SHARKS), lambda it: it.solve(threads=1)),
        (lambda: gg.SharkBatch.random(999, **HARD_SHARKS), lambda it: it.solve(threads=3)),
        (lambda: gg.StackBatch.random(3, **HARD_STACKS), lambda it: it.cycle()),
        (lambda: gg.StackBatch.random(200_000, 1), lambda it: it.cycle()),
        (lambda: gg.SharkGame.random(**HARD_SHARKS), lambda it: it.values()),
        (lambda: gg.SharkBatch.random(999, **HARD_SHARKS), lambda it: it.hunts()),
        (lambda: gg.SharkBatch.random(999, **HARD_SHARKS), lambda it: it.tree_size()),
        (lambda: gg.StackBatch.random(999, 1), lambda it: it.tally(max_turns=10**12)),
        (lambda: gg.StackBatch.random(999, 1), lambda it: it.step(turns=10**12)),
        (lambda: gg.StackBatch.random(3, **HARD_STACKS), lambda it: it.step(turns=10**12)),
        (lambda: gg.SharkBatch.random(2, 1), lambda it: gg.sweep(type(it), 10**12, 1)),
    ],
)
def test_ctrl_c_stops_a_long_call_and_leaves_the_object_usable(make, call):
    subject = make()
    before = subject.state()
    with pytest.raises(KeyboardInterrupt), signalled():
        call(subject)
    assert subject.state() == before
    subject.step(*([subject.start] if isinstance(subject, gg.SharkGame) else []))
    assert subject.state() != before


@posix_only
def test_ctrl_c_ends_a_command_without_a_traceback(interrupt):
    command = [sys.executable, "-m", "gridgames", "generate", "shark", "--count=1e12", "--seed=1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        assert interrupt(process) == (130, b"")


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_multiprocessing_after_a_threaded_solve(method):
    for batch in gg.StackBatch.random(3000, 1), gg.SharkBatch.random(40_000, 1):
        expected = batch.solve(threads=4)
        with multiprocessing.get_context(method).Pool(2) as pool:
            halves = pool.map_async(type(batch).solve, [batch[:1500], batch[1500:]]).get(120)
        assert np.array_equal(np.concatenate(halves), expected)


@posix_only
def test_a_signal_handler_can_use_a_game_that_is_being_undone():
    game, seen = gg.StackGame.random(**HARD_STACKS), []
    for _ in range(20_000):
        game.step()
    with pytest.raises(KeyboardInterrupt), signalled():
        game.undo()
    with signalled(lambda *_: seen.append(game.turn)):
        game.undo()
    assert (seen, game.turn) == ([20_000], 19_999)


@posix_only
@pytest.mark.filterwarnings("ignore:.*multi-threaded")
def test_a_child_forked_during_another_threads_step_can_step():
    def step_on():
        while not over.is_set():
            batch.step()

    batch, over = gg.StackBatch.random(200_000, 1, goal=11), threading.Event()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(step_on)
        statuses = []
        for _ in range(5):
            if (child := os.fork()) == 0:
                signal.alarm(60)
                batch.step()
                os._exit(0)
            statuses.append(os.waitpid(child, 0)[1])
        over.set()
    assert statuses == [0] * 5


def test_threads_that_share_a_stack_game_or_batch_lose_no_step():
    options = {"seed": 1, "blue": 0.1, "goal": 11}
    for make in (
        lambda: gg.StackGame.random(**options),
        lambda: gg.StackBatch.random(500, **options),
    ):
        shared, alone = make(), make()
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda _, it=shared: (it.step(), it.solve(), it.state()), range(100)))
        for _ in range(100):
            alone.step()
        assert shared.state() == alone.state()


def test_threads_that_share_a_shark_game_play_its_best_path():
    game = gg.SharkGame.random(3, shape=(6, 6), start=(2, 2))
    best = game.solve()
    with ThreadPoolExecutor(4) as pool:
        eaten = list(pool.map(lambda _: game.step().fish, best.path))
    assert (sorted(eaten), game.state().score) == (sorted(best.eaten), best.answer)


def broadcast(*shape):
    return np.broadcast_to(np.uint8(1), shape)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gg.StackGame.parse("1000000000 4\n"), "rows is 1000000000; .* 1 to 1024"),
        (lambda: gg.SharkGame.parse("4000000000x4000000000\n"), "1 to 64 cells"),
        (lambda: gg.StackGame.parse("4 " + "9" * 100_000), "too long"),
        (lambda: gg.SharkGame.parse("9" * 100_000), "too long"),
        (lambda: gg.SharkGame.parse(f"{10**13}\n{SHARK_TEXT}"), "count of boards"),
        (lambda: gg.SharkGame.parse(bytes(range(256))), "binary"),
        (lambda: gg.SharkBatch.random(10**13, 1), "count is"),
        (lambda: gg.sweep(gg.SharkBatch, 10**13, 1), "count is"),
        (lambda: gg.SharkBatch.random(2, 1, first=2**63 - 1), "first is"),
        (lambda: gg.SharkBatch(*[broadcast(10**13, 4, 4)] * 2), "number of boards"),
        (lambda: gg.StackGame(broadcast(10**9, 10**6), [(0, 0, 1)]), "1 to 1024"),
        (lambda: gg.StackGame(broadcast(1025, 1), [(0, 0, 1)]), "1 to 1024"),
        (lambda: gg.StackGame([[10**100_000]], [(0, 0, 1)]), "about 100001 digits"),
        (lambda: gg.StackGame.random(1, shape=(1024, 1024), pieces=65_536), "1 to 65535"),
        *[
            (lambda value=value, call=call: call(value), f"{name} is")
            for value in (-1, 2**64, 10**100_000)
            for name, call in {
                "threads": lambda value: gg.SharkBatch.random(1, 1).solve(threads=value),
                "seed": lambda value: gg.StackGame.random(value),
                "max_turns": lambda value: gg.StackGame.random(1).solve(max_turns=value),
                "max_nodes": lambda value: gg.SharkGame.random(1).solve(max_nodes=value),
            }.items()
        ],
    ],
)
def test_input_past_a_limit_gets_a_short_clear_error(call, message):
    with pytest.raises(ValueError, match=message) as caught:
        call()
    assert len(str(caught.value)) < 200


def test_more_boards_than_memory_is_a_memory_error():
    with pytest.raises(MemoryError):
        gg.StackBatch.random(10**12, 1, shape=(1024, 1024))
    with pytest.raises(MemoryError):
        gg.StackBatch(broadcast(10**12, 1024, 1024), broadcast(10**12, 1, 3))


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
def test_solve_reads_one_line_longer_than_its_memory():
    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (60 << 20, 60 << 20))

    command = [sys.executable, "-m", "gridgames", "solve", "shark", "--threads=2"]
    text = (SHARK_TEXT.replace("\n", " ").encode() + b" " * 30) * 700_000
    done = subprocess.run(command, input=text, capture_output=True, preexec_fn=cap)
    assert (done.stdout == b"96\n" * 700_000, done.stderr) == (True, b"")


def snake(side):
    """A piece on every cell, each facing the next, so that one turn gathers them all."""
    cells = [(r, c if r % 2 == 0 else side - 1 - c) for r in range(side) for c in range(side)]
    ways = [4 if (at + 1) % side == 0 else 1 + row % 2 for at, (row, _) in enumerate(cells)]
    return np.zeros((side, side)), [(*cell, way) for cell, way in zip(cells, ways, strict=True)]


def test_a_turn_that_carries_too_much_to_list_is_refused_and_changes_nothing():
    game = gg.StackGame(*snake(100), goal=10_000)
    game.step_piece()
    before = game.state()
    with pytest.raises(gg.MoveError, match="step_piece"):
        game.step()
    assert (game.state(), game.turn, game.solve().answer) == (before, 1, 1)


def test_a_goal_beyond_any_number_of_pieces():
    game = gg.StackGame(*snake(3), goal=2**32 + 2)
    assert (len(game.step()), game.done, game.goal) == (9, False, 2**32 + 2)
    assert game.solve(max_turns=None).outcome is gg.Outcome.NEVER


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize(
    "call",
    [
        "gg.SharkBatch.random(10**8, 1)",
        "gg.SharkBatch.random(3 * 10**6, 1, threads=1).step(threads=1)",
        "gg.SharkBatch.random(3 * 10**6, 1, threads=1).to_text()",
        "gg.SharkGame.parse_all('1x1 1 1 ' * 10**6)",
        "gg.StackGame.parse_all('1x1 1 0 1 1 1 ' * 10**6)",
        "gg.StackGame.parse_all(gg.StackGame.random(1, shape=(1024, 1024)).to_text() * 25)",
        "list(gg.StackBatch.random(10**6, 1, shape=(2, 2), pieces=2, threads=1))",
        "list(map(gg.StackGame.copy, [gg.StackGame.random(1)] * 10**6))",
    ],
)
@pytest.mark.parametrize("megabytes", [139, 150])
def test_running_out_of_memory_is_a_memory_error(call, megabytes):
    cap = f"resource.setrlimit(resource.RLIMIT_DATA, ({megabytes} << 20,) * 2)"
    code = f"import resource, gridgames as gg\n{cap}\ntry: {call}\nexcept MemoryError: exit(42)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 42
