"""Sweeps: here, on executors and from checkpoints."""

import json
import os
import pickle
import signal
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest
from executors import Immediate

import gridgames as gg
from gridgames._sweep import chunks, plan


@pytest.mark.parametrize(
    ("kind", "making", "solving"),
    [
        (gg.SharkBatch, {"shape": (3, 4), "start": (1, 1)}, {}),
        (gg.StackBatch, {"blue": 0.05, "red": 0.5}, {"max_turns": None}),
        (gg.StackBatch, {"shape": (4, 4), "pieces": 6, "bottom_only": True}, {"max_turns": 5}),
    ],
)
def test_a_summary_is_that_of_the_batch(kind, making, solving):
    answers = kind.random(30_000, 4, 100, **making).solve(**solving).tolist()
    summary = gg.sweep(kind, 30_000, 4, first=100, **making, **solving)
    assert list(summary.histogram.items()) == sorted(Counter(answers).items())
    assert summary.top == sorted(enumerate(answers, 100), key=lambda entry: -entry[1])[:10]
    index, answer = summary.top[0]
    assert summary.game(index).solve(**solving).answer == answer
    assert len(str(summary).splitlines()) <= 14
    with pytest.raises(IndexError, match="100 to 30099"):
        summary.game(99)


def test_threads_chunks_and_executors_make_no_difference(monkeypatch):
    def run(**how):
        return gg.sweep(gg.SharkBatch, 200_000, 1, **how)

    expected = run()
    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert run(threads=1) == run(executor=threads) == run(executor=pool) == expected
    monkeypatch.setattr(plan, "_BYTES_PER_BATCH", 10_000)
    monkeypatch.setattr(chunks, "_next_size", lambda *_: 1777)
    assert run() == expected


def test_the_chunks_in_flight_are_bounded():
    held = []
    executor = Immediate(lambda it: held.append(len(it.sizes) - it.taken))
    gg.sweep(gg.SharkBatch, 100_000, 1, executor=executor, in_flight=3)
    assert (max(held), sum(executor.sizes)) == (3, 100_000)


def test_no_boards():
    summary = gg.sweep(gg.SharkBatch, 0, 1)
    assert (summary.histogram, summary.top) == ({}, [])
    assert str(summary) == "0 shark boards, 4x4, seed 1"


def test_wrong_options_fail_before_any_work(tmp_path):
    for kind, options in [(gg.SharkGame, {}), (gg.SharkBatch, {"max_turns": 5})]:
        with pytest.raises(TypeError):
            gg.sweep(kind, 10, 1, checkpoint=tmp_path / "sweep.json", **options)
    assert not list(tmp_path.iterdir())


def test_plot(monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    summary = gg.sweep(gg.StackBatch, 3000, 1)
    axes = summary.plot()
    assert sum(bar.get_height() for bar in axes.patches) == 3000 - summary.histogram[-1]
    assert f"{summary.histogram[-1]:,} of 3,000 do not finish" in axes.get_title()


@pytest.mark.parametrize("count", [0, 1, 20, 300, 20_000])
def test_a_plot_shows_its_whole_title_and_only_whole_numbers(monkeypatch, count):
    monkeypatch.setenv("MPLBACKEND", "agg")
    options = {"shape": (4, 4), "pieces": 9, "red": 0.125, "blue": 0.125, "max_turns": 3}
    axes = gg.sweep(gg.StackBatch, count, 123_456_789, **options).plot()
    axes.figure.canvas.draw()
    assert all(axes.figure.bbox.contains(*it) for it in axes.title.get_window_extent().corners())
    for axis in axes.xaxis, axes.yaxis:
        low, high = axis.get_view_interval()
        assert all(tick % 1 == 0 for tick in axis.get_ticklocs() if low <= tick <= high)


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.pyplot", None)
    with pytest.raises(ImportError, match=r"gridgames\[plot\].*pip install"):
        gg.sweep(gg.SharkBatch, 1, 1).plot()


def test_the_command_prints_a_table_or_json(cli):
    summary, flags = gg.sweep(gg.StackBatch, 500, 2, goal=3), ["--count", 500, "--seed", 2]
    table = cli("sweep", "stack", *flags, "--goal", 3)
    assert (table.stdout, table.stderr) == (f"{summary}\n", "")
    printed = json.loads(cli("sweep", "stack", *flags, "--goal", 3, "--json").stdout)
    assert printed == summary.to_dict()
    assert {int(answer): n for answer, n in printed["histogram"].items()} == summary.histogram


def test_ctrl_c_saves_the_checkpoint_and_the_next_run_does_only_the_rest(tmp_path):
    def interrupt(executor):
        if executor.taken == 4:
            raise KeyboardInterrupt

    def run(executor):
        file = tmp_path / "sweep.json"
        return gg.sweep(gg.SharkBatch, 50_000, 1, executor=executor, checkpoint=file, in_flight=1)

    first, second, third = Immediate(interrupt), Immediate(), Immediate()
    with pytest.raises(KeyboardInterrupt, match=r"sweep\.json holds .* the same sweep again"):
        run(first)
    assert run(second) == run(third) == gg.sweep(gg.SharkBatch, 50_000, 1)
    assert (sum(first.sizes[:4]) + sum(second.sizes), third.sizes) == (50_000, [])
    assert [path.name for path in tmp_path.iterdir()] == ["sweep.json"]


def test_a_killed_sweep_goes_on_from_its_checkpoint(tmp_path):
    file = tmp_path / "sweep.json"
    slowed = f"""if True:
        import time, gridgames as gg
        from gridgames._sweep import chunks
        chunks._next_size = lambda *_: time.sleep(0.05) or 100
        gg.sweep(gg.SharkBatch, 10**6, 1, checkpoint={str(file)!r})"""
    with subprocess.Popen([sys.executable, "-c", slowed]) as process:
        while not (file.exists() and json.loads(file.read_text())["histogram"]):
            assert process.poll() is None
            time.sleep(0.05)
        process.kill()
    rest = Immediate()
    resumed = gg.sweep(gg.SharkBatch, 10**6, 1, checkpoint=file, executor=rest)
    assert resumed == gg.sweep(gg.SharkBatch, 10**6, 1)
    assert 0 < sum(rest.sizes) < 10**6


@pytest.mark.parametrize(
    ("spoil", "changes", "reason"),
    [
        (lambda text: text[:-20], {}, "not JSON"),
        (lambda text: "", {}, "not JSON"),
        (lambda text: "[" * 100_000, {}, "not JSON"),
        (lambda text: "[1]", {}, "does not name its format"),
        (lambda text: text.replace('"top": [[', '"top": [[1'), {}, "checksum"),
        (lambda text: text.replace('"version": 2', '"version": 3'), {}, "later release"),
        (str, {"seed": 2}, "another sweep: its seed is 1, not 2"),
        (str, {"count": 200}, "its count is 100, not 200"),
        (str, {"max_turns": None}, "its max_turns is 1000, not None"),
        (str, {"batch_type": gg.SharkBatch}, "its game is stack, not shark"),
    ],
)
def test_a_wrong_checkpoint_is_refused_and_left_untouched(tmp_path, spoil, changes, reason):
    file = tmp_path / "sweep.json"
    arguments = {"batch_type": gg.StackBatch, "count": 100, "seed": 1, "checkpoint": file}
    gg.sweep(**arguments)
    file.write_text(spoilt := spoil(file.read_text()))
    with pytest.raises(ValueError, match=reason):
        gg.sweep(**arguments | changes)
    assert file.read_text() == spoilt


def test_options_spelt_out_are_the_same_sweep(tmp_path):
    file = tmp_path / "sweep.json"
    summary = gg.sweep(gg.StackBatch, 100, 1, checkpoint=file)
    assert gg.sweep(gg.StackBatch, 100, 1, checkpoint=file, shape=[12, 12], goal=4) == summary


def test_a_checkpoint_or_pickle_that_lacks_a_newer_option_has_its_default(tmp_path, monkeypatch):
    file, spec = tmp_path / "sweep.json", gg.StackBatch._spec
    with monkeypatch.context() as earlier_release:
        rules = [option for option in spec.rules if option.name != "bottom_only"]
        earlier_release.setitem(vars(spec), "rules", rules)
        stored = pickle.dumps(gg.sweep(gg.StackBatch, 100, 1, checkpoint=file))
    assert b"bottom_only" not in file.read_bytes() + stored

    with pytest.raises(ValueError, match="its bottom_only is False, not True"):
        gg.sweep(gg.StackBatch, 100, 1, checkpoint=file, bottom_only=True)
    rest = Immediate()
    resumed = gg.sweep(gg.StackBatch, 100, 1, checkpoint=file, executor=rest)
    assert (resumed, rest.sizes) == (gg.sweep(gg.StackBatch, 100, 1), [])
    assert pickle.loads(stored) == resumed


def test_a_checkpoint_with_an_unknown_option_is_refused(tmp_path, monkeypatch):
    file = tmp_path / "sweep.json"
    gg.sweep(gg.StackBatch, 100, 1, checkpoint=file, goal=3)
    monkeypatch.setitem(vars(gg.StackBatch._spec), "rules", ())
    with pytest.raises(ValueError, match="option goal, so it is from a later release"):
        gg.sweep(gg.StackBatch, 100, 1, checkpoint=file)


def test_a_failed_last_save_keeps_the_checkpoint_and_the_summary(tmp_path, monkeypatch):
    def fill_disk(_):
        def no_space(_):
            raise OSError(28, "No space left on device")

        monkeypatch.setattr(os, "fsync", no_space)

    file = tmp_path / "sweep.json"
    with pytest.warns(UserWarning, match=r"sweep\.json could not be saved: No space"):
        summary = gg.sweep(gg.SharkBatch, 100, 1, checkpoint=file, executor=Immediate(fill_disk))
    assert summary == gg.sweep(gg.SharkBatch, 100, 1)
    assert (list(tmp_path.iterdir()), json.loads(file.read_text())["histogram"]) == ([file], [])


def test_dask_with_a_worker_killed_in_mid_sweep(cli, monkeypatch):
    from distributed import Client, LocalCluster

    settings = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        with Client(cluster) as client:
            victim, results = next(iter(client.run(os.getpid).values())), []

            def next_size(tally, seconds):
                results.append(tally)
                if len(results) == 12:
                    os.kill(victim, getattr(signal, "SIGKILL", signal.SIGTERM))
                return 100_000

            with monkeypatch.context() as patch:
                patch.setattr(chunks, "_next_size", next_size)
                summary = gg.sweep(
                    gg.SharkBatch, 4 * 10**6, 1, executor=client.get_executor(), in_flight=8
                )
            assert len(results) > 30
            assert summary == gg.sweep(gg.SharkBatch, 4 * 10**6, 1)
            assert victim not in client.run(os.getpid).values()
        flags = ["--count", 5000, "--seed", 1, "--json", "--scheduler", cluster.scheduler_address]
        printed = cli("sweep", "stack", *flags)
    assert json.loads(printed.stdout) == gg.sweep(gg.StackBatch, 5000, 1).to_dict()
