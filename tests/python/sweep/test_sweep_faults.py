"""Sweeps when chunks, workers, schedulers and other runs get in the way."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from multiprocessing import get_context

import pytest

import gridgames as gg
from gridgames._sweep import chunks, sending
from gridgames._sweep.plan import Tally

SWEEP = gg.SharkBatch, 20_000, 1


class Faulty(Executor):
    """Runs each chunk at once, unless `fault(number, future)` has dealt with it."""

    def __init__(self, fault=lambda number, future: False):
        self.fault, self.calls = fault, []

    def submit(self, function, *arguments):
        self.calls.append(arguments)
        if not self.fault(len(self.calls), future := Future()):
            future.set_result(function(*arguments))
        return future


def saved_boards(file):
    return sum(boards for _, boards in json.loads(file.read_text())["histogram"])


@pytest.mark.parametrize(
    "spoil",
    [Future.cancel, lambda future: future.set_exception(ValueError("unpack")), lambda future: None],
    ids=["cancelled", "failed", "lost"],
)
def test_a_chunk_that_does_not_come_back_is_sent_again(monkeypatch, spoil):
    monkeypatch.setattr(sending, "_OVERDUE_SECONDS", 0.2)
    executor = Faulty(lambda number, future: number in (2, 9) and [spoil(future)])
    assert gg.sweep(*SWEEP, executor=executor) == gg.sweep(*SWEEP)


def test_a_chunk_that_always_fails_ends_the_sweep_with_its_progress_saved(tmp_path):
    executor = Faulty(lambda number, future: number > 5 and [future.set_exception(MemoryError())])
    with pytest.raises(MemoryError):
        gg.sweep(*SWEEP, executor=executor, checkpoint=(file := tmp_path / "sweep.json"))
    assert saved_boards(file) == sum(call[2] for call in executor.calls[:5])
    assert gg.sweep(*SWEEP, checkpoint=file) == gg.sweep(*SWEEP)


def test_a_broken_pool_is_an_error():
    pool = ProcessPoolExecutor(1, get_context("spawn"), os._exit, (1,))
    with pool, pytest.raises(BrokenProcessPool):
        gg.sweep(*SWEEP, executor=pool)


def test_equal_sweeps_send_different_calls():
    first, second = Faulty(), Faulty()
    for executor in first, second:
        gg.sweep(gg.SharkBatch, 1, 1, executor=executor)
    assert first.calls != second.calls


@pytest.fixture
def pretend_cost(monkeypatch):
    """Makes each board seem to take so many seconds, and gives the sizes of the chunks."""

    def pretend(seconds):
        def solve_chunk(plan, first, count, *_):
            sizes.append(count)
            return Tally({1: count}, [(first, 1)]), seconds * count

        sizes = []
        monkeypatch.setattr(chunks, "solve_chunk", solve_chunk)
        monkeypatch.setattr(sending, "solve_chunk", solve_chunk)
        return sizes

    return pretend


@pytest.mark.parametrize("how", [{"threads": 1}, {"executor": Faulty()}])
def test_hard_boards_go_one_at_a_time(pretend_cost, how):
    sizes = pretend_cost(10)
    gg.sweep(gg.SharkBatch, 50, 1, **how)
    assert sizes == [1] * 50


def test_chunks_grow_however_many_may_be_in_flight(pretend_cost):
    sizes = pretend_cost(1e-7)
    gg.sweep(gg.SharkBatch, 10**9, 1, executor=Faulty(), in_flight=4000)
    assert len(sizes) < 500


def test_chunks_that_are_lost_together_wait_only_once(monkeypatch):
    def result(chunk):
        if (found := wait(chunk)) is None:
            waited.add(id(chunk))
        return found

    waited, wait = set(), sending.SentChunk.result
    monkeypatch.setattr(sending, "_OVERDUE_SECONDS", 0.2)
    monkeypatch.setattr(sending.SentChunk, "result", result)
    assert gg.sweep(*SWEEP, executor=Faulty(lambda number, _: number <= 4)) == gg.sweep(*SWEEP)
    assert len(waited) == 1


def test_an_executor_of_interpreters_is_refused():
    with pytest.raises(TypeError, match="only one interpreter"):
        gg.sweep(*SWEEP, executor=type("InterpreterPoolExecutor", (Executor,), {})())


@pytest.mark.parametrize("other", [SWEEP, (gg.SharkBatch, 7, 2)], ids=["same", "other"])
def test_a_checkpoint_that_a_running_sweep_holds_is_refused_and_left_to_it(tmp_path, other):
    def start_another(number, future):
        if number == 3:
            before = file.read_bytes()
            with pytest.raises(ValueError, match=r"another (running )?sweep"):
                gg.sweep(*other, checkpoint=tmp_path / "." / file.name)
            unchanged.append(file.read_bytes() == before)

    file, unchanged = tmp_path / "sweep.json", []
    gg.sweep(*SWEEP, checkpoint=file, executor=Faulty(start_another))
    assert (unchanged, saved_boards(file), os.listdir(tmp_path)) == ([True], 20_000, [file.name])


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_a_sweep_that_is_killed_in_a_save_holds_nothing_and_its_draft_is_removed(tmp_path):
    file = tmp_path / "sweep.json"
    code = f"""if True:
        import os, sys, gridgames as gg
        def fork_and_die(descriptor):
            if os.fork() == 0:
                print("forked", flush=True)
                sys.stdin.read()
            os.kill(os.getpid(), 9)
        os.fsync = fork_and_die
        gg.sweep(gg.SharkBatch, 20_000, 1, checkpoint={str(file)!r})"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as killed:
        assert killed.stdout.readline() == b"forked\n"
        assert (killed.wait(), len(os.listdir(tmp_path))) == (-9, 2)
        assert gg.sweep(*SWEEP, checkpoint=file) == gg.sweep(*SWEEP)
    assert os.listdir(tmp_path) == [file.name]


def test_a_read_only_checkpoint_opens_if_its_sweep_has_finished(tmp_path):
    file = tmp_path / "sweep.json"
    summary = gg.sweep(*SWEEP, checkpoint=file)
    file.chmod(0o444)
    assert gg.sweep(*SWEEP, checkpoint=file) == summary


@pytest.mark.skipif(sys.platform == "win32", reason="needs a cap on a file's size")
def test_the_command_prints_its_summary_though_the_last_save_fails(cli, tmp_path):
    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    flags = "--count=20000", "--seed=1", "--checkpoint", tmp_path / "sweep.json"
    done = cli("sweep", "shark", *flags, preexec_fn=cap)
    assert (done.returncode, done.stdout) == (2, f"{gg.sweep(*SWEEP)}\n")
    assert "sweep.json could not be saved" in done.stderr


@contextmanager
def cluster(folder, prelude=""):
    """A Dask scheduler and one worker in a process of their own, and its address."""
    pytest.importorskip("distributed")
    code = f"""if True:
        import sys, time, distributed
        {prelude}
        cluster = distributed.LocalCluster(
            n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None,
            scheduler_port=0, local_directory={str(folder)!r}
        )
        print(cluster.scheduler_address, flush=True)
        time.sleep(300)"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", code], text=True, **pipes) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("end", ["SIGKILL", "SIGSTOP"])
def test_a_dead_or_frozen_scheduler_is_an_error_with_the_progress_saved(tmp_path, monkeypatch, end):
    def next_size(tally, seconds):
        results.append(tally.boards)
        if len(results) == 10:
            scheduler.send_signal(getattr(signal, end))
        return 1000

    results, file = [], tmp_path / "sweep.json"
    monkeypatch.setattr(chunks, "_next_size", next_size)
    monkeypatch.setattr(sending, "_QUIET_SECONDS", 1)
    monkeypatch.setattr(sending, "_SCHEDULER_SECONDS", 3)
    with cluster(tmp_path) as (scheduler, address):
        from distributed import Client

        client = Client(address, timeout=5)
        with pytest.raises(ConnectionError, match="scheduler has stopped answering"):
            gg.sweep(gg.SharkBatch, 10**9, 1, executor=client.get_executor(), checkpoint=file)
    with suppress(Exception):
        client.close(timeout=2)
    assert saved_boards(file) == sum(results)


def test_a_cluster_without_the_package_is_told_to_get_it(cli, tmp_path):
    with cluster(tmp_path, "sys.modules['gridgames'] = None") as (_, address):
        done = cli("sweep", "shark", "--count=99", "--seed=1", "--scheduler", address)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert "The scheduler and every worker need gridgames" in done.stderr


@pytest.mark.filterwarnings("error:the Dask cluster")
def test_a_cluster_without_workers_gets_a_warning(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(sending, "_QUIET_SECONDS", 0.2)
    settings = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    client = distributed.Client(n_workers=0, **settings)
    with client, pytest.raises(UserWarning, match="no workers"):
        gg.sweep(*SWEEP, executor=client.get_executor())
