"""`sweep(keep=...)`, and the command's `--keep` and `--save`."""

import json
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from executors import Immediate

import gridgames as gg
from gridgames._sweep import plan

SCORES = gg.SharkBatch.random(50_000, 1, 100).solve()


def sweep(keep, **how):
    return gg.sweep(gg.SharkBatch, 50_000, 1, 100, keep=keep, **how)


@pytest.mark.parametrize(
    "keep",
    [
        [100],
        {1, 2, 3, 90},
        range(90, 137),
        range(120, 60, -7),
        np.array([5, 5, 7]),
        (),
        range(0),
        [-7, 10**30],
    ],
    ids=repr,
)
def test_the_boards_with_those_answers_are_kept(keep):
    summary, expected = (
        sweep(keep),
        np.flatnonzero([score in list(keep) for score in SCORES.tolist()]) + 100,
    )
    assert (summary.indices.dtype, summary.indices.tolist()) == (np.int64, expected.tolist())
    assert (summary.matches, summary.truncated) == (len(expected), False)
    assert summary.batch().to_text() == "".join(summary.game(at).to_text() for at in expected)
    assert str(summary).endswith(f"kept: {len(expected):,} boards")
    assert pickle.loads(pickle.dumps(summary)) == summary
    assert summary.histogram == sweep(None).histogram


def test_the_same_answers_are_the_same_sweep_however_they_are_written():
    assert sweep(range(5, 9)) == sweep([8, 7.0, range(5, 7)]) == sweep(range(8, 4, -1))
    assert sweep(100) == sweep({100}) != sweep(None)
    assert sweep(range(-(10**30), 10**30)).matches == 50_000


def test_stack_boards_keep_their_rules_and_limit():
    options = {"shape": (5, 5), "goal": 3, "bottom_only": True, "blue": 0.2}
    summary = gg.sweep(gg.StackBatch, 3000, 1, 2**63 - 3000, keep=[-1], max_turns=4, **options)
    assert summary.batch().solve(max_turns=4).tolist() == [-1] * summary.histogram[-1]
    assert (
        summary.batch([2**63 - 1])[0].state()
        == gg.StackGame.random(1, 2**63 - 1, **options).state()
    )


def test_only_the_first_million_are_kept():
    summary = gg.sweep(gg.SharkBatch, 1_100_000, 1, 5, keep=range(137))
    assert np.array_equal(summary.indices, np.arange(5, 1_000_005))
    assert (summary.matches, summary.truncated) == (1_100_000, True)
    assert str(summary).endswith("kept: the first 1,000,000 of 1,100,000 boards")
    with pytest.raises(ValueError, match=r"1,100,000 boards matched.*batch\(summary.indices\)"):
        summary.batch()
    assert len(summary.batch(summary.indices)) == 1_000_000


def test_the_command_saves_no_part_of_the_matching_boards(cli, tmp_path):
    flags = "--count 1.1e6 --seed 1 --keep 1-136 --save all.txt"
    done = cli("sweep", "shark", *flags.split(), cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "only the first 1,000,000 were kept" in done.stderr
    assert done.stdout.startswith("1,100,000 shark boards")


def test_saved_boards_keep_their_rules(cli, tmp_path):
    flags = "--count 3e4 --seed 1 --goal 3 --keep 1-50 --save kept.txt"
    cli("sweep", "stack", *flags.split(), cwd=tmp_path)
    assert (tmp_path / "kept.txt").read_text().count("# rules: goal=3\n") == 1
    answers = cli("solve", "stack", tmp_path / "kept.txt").stdout.split()
    assert set(map(int, answers)) == set(range(1, 51))


def test_executors_keep_the_same_boards_and_send_no_more_once_it_is_full(monkeypatch):
    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert sweep([30], executor=threads) == sweep([30], executor=pool) == sweep([30])

    class Counting(Immediate):
        kept = 0

        def submit(self, function, *arguments):
            self.kept += len(function(*arguments)[0].kept) // 8
            return super().submit(function, *arguments)

    monkeypatch.setattr(plan, "MAX_KEPT", 500)
    executor = Counting()
    assert sweep(range(137), executor=executor, in_flight=2).indices.tolist() == [*range(100, 600)]
    assert executor.kept < 3 * 500


def test_a_checkpoint_keeps_the_boards_and_knows_its_answers(tmp_path):
    def interrupt(executor):
        if executor.taken == 3:
            raise KeyboardInterrupt

    file = tmp_path / "sweep.json"
    with pytest.raises(KeyboardInterrupt):
        sweep(range(10, 20), checkpoint=file, executor=Immediate(interrupt), in_flight=1)
    assert json.loads(file.read_text())["kept"]
    for other in (None, range(10, 21)):
        with pytest.raises(ValueError, match=r"its keep is \[\[10, 19\]\], not"):
            sweep(other, checkpoint=file)
    assert sweep(range(10, 20), checkpoint=file) == sweep(range(10, 20))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: sweep("136"), TypeError, "keep is '136'"),
        (lambda: sweep(iter([1])), TypeError, "a collection or a range"),
        (lambda: sweep([1.5]), TypeError, "an answer in keep is 1.5"),
        (lambda: sweep(range(0, 10**30, 2)), ValueError, "more than 1,000,000 answers"),
        (lambda: sweep(None).batch(), ValueError, "give it keep=answers"),
        (lambda: sweep(None).batch([100, 99]), IndexError, "no board 99; .* 100 to 50099"),
        (lambda: sweep(None).batch([50_100]), IndexError, "no board 50100"),
        (lambda: sweep(None).batch([True]), TypeError, "mask"),
    ],
)
def test_bad_arguments_are_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()


FLAGS = "sweep", "shark", "--count", 50_000, "--seed", 1, "--first", 100


def test_the_command_keeps_and_saves(cli, tmp_path):
    summary, file = sweep([range(100, 121), 1]), tmp_path / "boards.txt"
    done = cli(*FLAGS, "--keep", "100-120", "--keep", 1, "--save", file, "--json")
    assert json.loads(done.stdout) == summary.to_dict()
    assert summary.to_dict()["indices"] == summary.indices.tolist()
    assert file.read_text() == summary.batch().to_text()
    piped = cli(*FLAGS, "--keep", 100, "--save", "-", cwd=tmp_path)
    assert (piped.stdout, piped.stderr) == (sweep(100).batch().to_text(), f"{sweep(100)}\n")
    assert list(tmp_path.iterdir()) == [file]


def test_the_command_keeps_games_that_do_not_finish(cli):
    done = cli("sweep", "stack", "--count", 50, "--seed", 1, "--keep", -1)
    unfinished = (gg.StackBatch.random(50, 1).solve() == -1).sum()
    assert done.stdout.endswith(f"kept: {unfinished} boards\n")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--save out", "--save needs --keep"),
        ("--keep 9-5", "put the lower answer first"),
        ("--keep 1,136", "one answer or one range"),
        ("--keep 5 --save a --checkpoint ./a", "the same file"),
        ("--keep 5 --save missing/out", "missing/out: "),
        ("--keep 5 --save .", ".: "),
    ],
)
def test_the_command_refuses_before_any_work(cli, tmp_path, flags, message):
    done = cli("sweep", "shark", "--count", "1e12", "--seed", 1, *flags.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert message in done.stderr
