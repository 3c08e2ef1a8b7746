"""Calls that do what their users would expect, or say that they do not."""

import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest

import gridgames as gg


@pytest.mark.parametrize("first", [100, None])
@pytest.mark.parametrize(
    ("kind", "limit"), [(gg.StackBatch, "max_turns"), (gg.SharkBatch, "max_nodes")]
)
def test_threads_by_position_work_with_a_warning(kind, limit, first):
    batch = kind.random(50, 1)
    with pytest.warns(UserWarning, match=f"threads, not {limit}") as told:
        assert np.array_equal(batch.solve(first), batch.solve(threads=1))
    assert [warning.filename for warning in told] == [__file__]


def test_an_answer_that_no_board_gave_has_no_boards():
    summary = gg.sweep(gg.SharkBatch, 10, 1)
    for each in summary, pickle.loads(pickle.dumps(summary)):
        assert (each.histogram[-1], -1 in each.histogram) == (0, False)


def test_settings_show_where_they_are_not_the_defaults():
    summary = gg.sweep(gg.StackBatch, 100, 1, 5, max_turns=10, blue=0.1, bottom_only=True)
    heading = "100 stack boards, 12x12, seed 1, first=5, blue=0.1, bottom_only=True, max_turns=10"
    assert (str(summary).splitlines()[0], repr(summary)) == (heading, f"<Summary of {heading}>")
    assert repr(summary.game(5)).endswith(", bottom_only=True>")
    assert repr(gg.StackBatch.random(1, 1, goal=5)).endswith(", goal=5>")
    for it in gg.SharkGame.random(1, start=(1, 2)), gg.SharkBatch.random(1, 1, start=(1, 2)):
        assert repr(it).endswith(", start=(1, 2)>")


@pytest.mark.parametrize(("limit", "words"), [(10, "do not finish by turn 10"), (None, "never")])
def test_a_plot_says_what_no_answer_means(limit, words):
    axes = pytest.importorskip("matplotlib.figure").Figure().subplots()
    title = gg.sweep(gg.StackBatch, 100, 1, max_turns=limit).plot(axes).get_title()
    assert (words in title, f"max_turns={limit}" in title) == (True, True)


def test_shares_and_whole_numbers_of_any_type():
    red, blue, goal = np.float32([0.8, 0.2, 2])
    narrow = gg.StackBatch.random(np.int8(9), 1.0, red=red, blue=blue, goal=goal)
    assert narrow.to_text() == gg.StackBatch.random(9, 1, red=0.8, blue=0.2, goal=2).to_text()
    with pytest.raises(TypeError, match="whole number"):
        gg.StackGame.random(1, goal=np.float32(2.5))
    with pytest.raises(gg.BoardError, match=r"red is 1/3 \(the default\) and blue is 0.7"):
        gg.StackGame.random(1, blue=0.7)


def test_masks_inside_lists_are_seen():
    row = np.ma.array([0, 1], mask=[False, True])
    for colors in [row], [[0, np.ma.masked]]:
        with pytest.raises(gg.BoardError, match="masked"):
            gg.StackGame(colors, [(0, 0, 1)])
        with pytest.raises(gg.BoardError, match="masked"):
            gg.StackBatch([colors], [[(0, 0, 1)]])
    assert gg.StackGame([np.ma.array([0, 1])], [(0, 0, 1)]).shape == (1, 2)


def run(code, *command, **options):
    command = [sys.executable, *command, "-c", code]
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_progress_bar_leaves_the_start_method_open():
    code = """if True:
        import multiprocessing, gridgames as gg
        gg.SharkBatch.random(9, 1).solve(progress=True)
        print(multiprocessing.get_start_method(allow_none=True))"""
    assert run(code) == "None\n"


def test_a_type_checker_takes_what_runs_and_knows_the_results(tmp_path):
    pytest.importorskip("mypy")
    code = """if True:
        import numpy as np, gridgames as gg
        summary = gg.sweep(gg.StackBatch, 1e6, np.int64(1), keep=np.int64(7))
        gg.StackGame.random(np.int64(1), red=np.float32(0.5), shape=(np.int8(4), 4)).solve(1e3)
        plain: gg.Summary = summary
        reveal_type((summary.game(np.int64(3)), summary.batch()))"""
    revealed = run(code, "-m", "mypy", "--strict", cwd=tmp_path)
    assert "game.StackGame, gridgames._stack.batch.StackBatch]" in revealed


class NotedGame(gg.StackGame):
    __slots__ = ("slot",)


class NotedBatch(gg.SharkBatch):
    pass


@pytest.mark.parametrize(
    ("clone", "shares"),
    [
        (lambda it: it.copy(), True),
        (copy.copy, True),
        (copy.deepcopy, False),
        (lambda it: pickle.loads(pickle.dumps(it)), False),
    ],
)
def test_copies_keep_a_subclass_and_its_attributes(clone, shares):
    for it in NotedGame.random(1), NotedBatch.random(3, 1), gg.SharkGame.random(1):
        it.notes, it.slot, it.itself = ["a"], 7, it
        twin = clone(it)
        assert (type(twin), twin.notes, twin.slot) == (type(it), ["a"], 7)
        assert (twin.notes is it.notes, twin.itself is twin) == (shares, not shares)
        twin.step()
        assert twin.state() != it.state()


def test_cloudpickle_stores_a_subclass_made_in_a_script():
    pytest.importorskip("cloudpickle")
    code = """if True:
        import cloudpickle, gridgames as gg
        class Mine(gg.SharkGame):
            def double(self): return 2 * self.number
        game = Mine.random(1)
        game.number = 21
        print(cloudpickle.dumps(game).hex())"""
    game = pickle.loads(bytes.fromhex(run(code)))
    assert (game.double(), game.state()) == (42, gg.SharkGame.random(1).state())
