"""Calls that do what their users would expect, or say that they do not."""

import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest

import gridgames as gg


@pytest.mark.parametrize("kind", [gg.StackBatch, gg.SharkBatch])
def test_a_batch_takes_no_number_by_position_where_a_game_takes_its_limit(kind):
    with pytest.raises(TypeError, match="positional"):
        kind.random(50, 1).solve(5)


def test_returned_arrays_are_signed_and_go_back_in():
    stacks, sharks = gg.StackBatch.random(9, 1), gg.SharkBatch.random(9, 1)
    assert gg.StackBatch(stacks.colors, stacks.pieces).to_text() == stacks.to_text()
    assert gg.SharkBatch(sharks.fish, sharks.directions).to_text() == sharks.to_text()
    sharks.step()
    arrays = [stacks.colors, stacks[0].colors, sharks.fish, sharks[0].fish, sharks.directions]
    for fields in stacks.state(), sharks.state(), sharks.hunts():
        arrays += vars(fields).values()
    assert {array.dtype.kind for array in arrays} == {"i", "b"}
    with pytest.raises(gg.BoardError, match="colour -1"):
        gg.StackGame(np.int8([[0, -1]]), [(0, 0, 1)])


def test_a_state_remembers_its_rules_but_they_take_no_part_in_equality():
    stack = gg.StackGame.random(9, shape=(4, 4), pieces=6, goal=3, bottom_only=True)
    shark = gg.SharkGame.random(1, start=(1, 2))
    assert {stack.state()} == {gg.StackGame.random(9, shape=(4, 4), pieces=6).state()}
    assert {shark.state()} == {gg.SharkGame.random(1).state()}
    shark.step()
    state = pickle.loads(pickle.dumps(stack.state()))
    again, changed = gg.StackGame.from_state(state), gg.StackGame.from_state(state, goal=4)
    assert [(it.goal, it.bottom_only) for it in (again, changed)] == [(3, True), (4, True)]
    assert gg.SharkGame.from_state(pickle.loads(pickle.dumps(shark.state()))).start == (1, 2)


@pytest.mark.parametrize("name", ["red", "blue"])
def test_a_share_that_cannot_be_played_is_refused(name):
    with pytest.raises(gg.BoardError, match=f"{name} is 1e-6, which would be played as 0"):
        gg.StackBatch.random(1, 1, **{name: 1e-6})
    with pytest.raises(TypeError, match=f"{name} is array"):
        gg.StackBatch.random(1, 1, **{name: np.array([0.1, 0.2])})
    colors = gg.StackBatch.random(9999, 1, **{name: 1 / 65_536}).colors
    assert 0 < (colors == gg.Color[name.upper()]).sum() < 99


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


def test_a_type_checker_takes_what_runs_and_knows_the_results(mypy_folder):
    pytest.importorskip("mypy")
    code = """if True:
        import numpy as np, gridgames as gg
        summary = gg.sweep(gg.StackBatch, 1e6, np.int64(1), keep=np.int64(7))
        gg.StackGame.random(np.int64(1), red=np.float32(0.5), shape=(np.int8(4), 4)).solve(1e3)
        plain: gg.Summary = summary
        reveal_type((summary.game(np.int64(3)), summary.batch()))"""
    revealed = run(code, "-m", "mypy", "--strict", cwd=mypy_folder)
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
