"""`check` passes right solutions, catches faulty ones, and reports what it found."""

import contextlib
import copy
import html
import pickle
import sys

import pytest
import reference
from boards import PROBLEMS
from solution import GAMES, solver

import gridgames as gg
from gridgames._check import judge, probe, shrink

LIMITS = {"turn-1001-played": "turn-limit-1001", "turn-1000-not-played": "turn-limit-999"}


def check(name, solution, **options):
    return gg.check(PROBLEMS[name].spec.game, solution, timeout=60, **GAMES[name][1], **options)


def assert_caught(name, faulty):
    report = check(name, faulty)
    text = report.game.to_text(rules=False)
    assert report.verdict is gg.Verdict.WRONG_ANSWER
    assert report.expected == solver(name)(text) != faulty(text) == report.got
    rows, cols = report.game.shape
    if name == "shark":
        assert rows == cols == 4
    else:
        assert 4 <= rows == cols <= 12
        assert 4 <= len(report.game.state().pieces) <= 10
    return report


@pytest.mark.parametrize("name", GAMES)
def test_a_right_solution_passes(name):
    report = check(name, solver(name))
    assert report
    assert (report.passed, report.cases, report.game, report.got) == (True, 300, None, None)
    assert str(report) == "no fault found in 300 boards"


@pytest.mark.parametrize(
    "mistake", [mistake for mistake in reference.STACK_MISTAKES if mistake != "loops-when-frozen"]
)
def test_stack_mistakes_are_caught_early_and_shrunk(mistake):
    report = assert_caught("stack", solver("stack", mistake))
    assert [each.name for each in report.mistakes] == [LIMITS.get(mistake, mistake)]
    assert report.cases <= 30
    assert report.game.shape <= ((10, 10) if mistake.startswith("turn-") else (4, 4))


def test_a_loop_on_a_frozen_board_is_a_timeout():
    def faulty(text):
        while True:
            with contextlib.suppress(TimeoutError):
                return solver("stack", "loops-when-frozen")(text)

    report = gg.check(gg.StackGame, faulty, timeout=0.5)
    assert report.verdict is gg.Verdict.TIMEOUT
    assert all(move.source == move.target for move in report.game.step())
    assert [each.name for each in report.mistakes] == ["loops-when-frozen-at-start"]


@pytest.mark.parametrize("mistake", reference.SHARK_MISTAKES)
def test_shark_mistakes_are_caught_early_and_shrunk(mistake):
    report = assert_caught("shark", solver("shark", mistake))
    assert [each.name for each in report.mistakes] == [mistake]
    assert report.cases <= 30
    assert len(report.game.solve().path) <= 3


def test_the_other_stack_problem_is_not_taken_for_this_one():
    report = assert_caught("stack-bottom-only", solver("stack"))
    assert report.game.bottom_only
    assert [each.name for each in report.mistakes] == ["every-piece-moves"]
    report = assert_caught("stack", solver("stack-bottom-only"))
    assert [each.name for each in report.mistakes] == ["only-bottom-moves"]


def test_shrinking_is_bounded(monkeypatch):
    # The later phases run boards of their own.
    monkeypatch.setattr(judge, "near_mistake", lambda runs: "")
    monkeypatch.setattr(judge, "follow", lambda failure, *_, **__: judge.Trail(failure))
    asked = []

    def wrong_when_perfect(text):
        asked.append(text)
        return min(gg.SharkGame.parse(text).solve().answer, 135)

    report = check("shark", wrong_when_perfect)
    assert report.expected == 136
    assert shrink.MAX_RUNS < len(set(asked)) <= report.cases + shrink.MAX_RUNS
    # Before and after, a failing and a passing board are repeated, to see that it is steady.
    assert len(asked) - len(set(asked)) == 4 * probe._REPEATS


def test_shrinking_keeps_the_verdict():
    def crashes_on_long_hunts(text):
        if len(gg.SharkGame.parse(text).solve().path) >= 5:
            raise RecursionError
        return 0

    report = check("shark", crashes_on_long_hunts)
    assert report.verdict is gg.Verdict.CRASH
    assert len(report.game.solve().path) == 5


def test_a_command_may_hold_paths(tmp_path):
    (tmp_path / "main.py").write_text("print(0)")
    report = check("shark", (sys.executable, tmp_path / "main.py"))
    assert (report.verdict, report.got) == (gg.Verdict.WRONG_ANSWER, 0)


def test_a_command_that_cannot_start_is_an_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        check("shark", [tmp_path / "missing"])


def test_each_step_has_a_labelled_bar_on_standard_error_that_is_then_removed(capsys):
    check("shark", solver("shark", reference.SHARK_MISTAKES[0]), progress=True)
    printed = capsys.readouterr()
    for label in "Testing", "Looking for a simpler board", "Looking for a known mistake":
        assert f"\r{label}: " in printed.err
    assert "100%" not in printed.err
    assert "\n" not in printed.err
    assert not printed.out


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"game": gg.StackBatch}, TypeError, "is StackBatch; .* class SharkGame or StackGame"),
        ({"solver": "python main.py"}, TypeError, "a list of arguments"),
        ({"solver": []}, TypeError, "a list of arguments"),
        ({"solver": ["python", 3]}, TypeError, "a list of arguments"),
        ({"jobs": 0}, ValueError, "jobs is 0"),
        ({"last_line": "no"}, TypeError, "last_line is 'no'"),
        ({"input_file": "input.txt"}, ValueError, "a function gets the board"),
        ({"solver": ["cat"], "input_file": 3}, TypeError, "input_file is 3"),
        *(
            ({"solver": ["cat"], "input_file": bad}, ValueError, "inside the program's folder")
            for bad in ("", ".", "/in.txt", "../in.txt", "a\\..\\..\\in", "C:in.txt", "a\0")
        ),
        ({"goal": 5}, ValueError, "goal is 5"),
        ({"game": gg.SharkGame, "start": (1, 1)}, ValueError, r"start is \(1, 1\)"),
        ({"game": gg.SharkGame, "bottom_only": True}, TypeError, "bottom_only is not an option"),
        ({"timeout": "2"}, TypeError, "timeout is '2'"),
        *(({"timeout": bad}, ValueError, "timeout is") for bad in (0, -1, 10**400, float("nan"))),
        *(({"cases": bad}, ValueError, "cases is") for bad in (0, -1, 10**400)),
        *(({"seed": bad}, ValueError, "seed is") for bad in (-1, 2**64)),
        ({"cases": float("nan")}, TypeError, "cases is nan"),
    ],
)
def test_bad_arguments_are_refused(options, error, message):
    with pytest.raises(error, match=message):
        gg.check(**{"game": gg.StackGame, "solver": len, **options})


@pytest.fixture(scope="module")
def report():
    return check("stack-bottom-only", lambda text: "<script>" if text[0] != "5" else 0)


def test_a_report_survives_pickle_and_copy(report):
    for twin in (pickle.loads(pickle.dumps(report)), copy.copy(report), copy.deepcopy(report)):
        assert twin == report
        assert twin.verdict is gg.Verdict.WRONG_ANSWER
        assert twin.game.bottom_only
        assert twin.game.state() == report.game.state()


def test_a_report_reads_as_text(report):
    assert not report
    assert repr(report) == f"<Report: wrong answer on board 1, expected {report.expected}>"
    assert report.game.to_text(rules=False) in str(report)
    assert "got:      '<script>'" in str(report)
    assert str(report).endswith("| gridgames trace stack --bottom-only --count-from 1")


def test_a_report_shows_its_board_and_escapes_the_output(report):
    page = report._repr_html_()
    assert report.game.replay(count_from=1)._repr_html_() in page
    assert html.escape("<script>") in page
    assert "<script>" not in page
