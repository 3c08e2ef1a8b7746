"""`report.difference`, and how a report shows it."""

import copy
import dataclasses
import functools
import pickle
import re
import shlex
from base64 import b64decode

import pytest
from students import student

import gridgames as gg
from gridgames._check.locate import Location, locate_mistakes
from gridgames._check.problem import Cases
from gridgames._view.packing import Unpacked


@functools.cache
def report_on(kind, mistake):
    return gg.check(kind, lambda text: kind.parse(text).answer_with(mistake), timeout=60)


def opening(page):
    """The sentence and the note of the frame that a report's player opens at."""
    frame = int(re.search(r"opens-at=\D+(\d+)", page)[1])
    packed = re.search(r"octet-stream.*?&gt;([\w+/=]+)", page)[1]
    return list(Unpacked(packed).captions())[frame]


def test_the_state_is_the_last_right_one_and_cells_count_as_in_the_input():
    report = gg.check(gg.StackGame, student("stack", "red-does-not-flip"), timeout=60)
    game = report.game
    while not ((move := game.step_piece()).flipped and move.carried):
        pass
    source, target = (tuple(at + 1 for at in cell) for cell in (move.source, move.target))
    words = str(report.difference)
    assert f"in turn {game.turn}, at the move of piece {move.piece}" in words
    assert f"{source} to red {target}; {target} then holds" in words
    assert f"onto red {target}" in opening(report._repr_html_())[0]
    game.undo()
    assert (report.difference.state, report.difference.line) == (game.state(), None)


@pytest.mark.parametrize("mistake", gg.mistakes(gg.SharkGame), ids=lambda it: it.name)
def test_a_shark_player_opens_at_the_step_that_the_words_tell(mistake):
    cases = Cases(gg.SharkGame, {}, 0, 300)
    problem = cases.problem
    board = next(it for it in cases if problem.parse(it).answer_with(mistake) != problem.answer(it))
    difference = locate_mistakes(problem, board, [mistake])
    words = str(difference)
    sentence, _ = opening(Location(problem, board, difference).to_html())
    if swimmer := re.search(r"at the swim of (fish \d+)", words):
        assert sentence.startswith(f"{swimmer[1]} ")
    elif "when the shark chooses" in words or "when the search comes back" in words:
        assert sentence.startswith(("biting", "the shark has nothing left"))
    elif "when all the fish have swum" in words:
        assert sentence.startswith("fish")
    else:
        assert sentence.startswith(re.search(r"rules: (the shark eats fish \d+)", words)[1])

    game = problem.parse(board)
    bitten = re.search(r"after the bites? on ((\(\d, \d\), )+)", words)
    for row, col in re.findall(r"(\d), (\d)", bitten[1] if bitten else ""):
        game.step((int(row), int(col)))
    if sentence.startswith("fish"):
        game.undo()
    assert difference.state == game.state()


def test_the_advice_traces_the_branch_that_goes_wrong(cli):
    report = report_on(gg.SharkGame, "largest-fish-only")
    _, board, _, _, *arguments = shlex.split(str(report).splitlines()[-1])
    *right, missed = (tuple(map(int, it.split(","))) for it in arguments[-1].split())
    for cell in right:
        report.game.step(cell)
    assert report.game.state() == report.difference.state
    _, by_rules, by_program = str(report.difference).splitlines()
    assert (str(missed) in by_rules, str(missed) in by_program) == (True, False)
    bite = rf"step {len(right) + 1} shark eats \d+ at {missed[0]} {missed[1]} "
    assert re.search(bite, cli(*arguments, stdin=board).stdout)


def test_the_simplest_shark_board_has_a_small_search():
    def bites(game):
        branches = [game.copy() for _ in game.legal_moves()]
        for branch, cell in zip(branches, game.legal_moves(), strict=True):
            branch.step(cell)
        return sum(1 + bites(branch) for branch in branches)

    assert bites(report_on(gg.SharkGame, "stopped-by-fish").game) <= 4


def test_the_words_give_the_fact_that_matters_and_no_other():
    _, by_rules, by_program = str(report_on(gg.StackGame, "enters-blue").difference).splitlines()
    assert " to blue (" in by_program
    assert len(set(re.findall(r"piece \d+", by_rules + by_program))) == 1


@pytest.mark.parametrize(("mistake", "turn"), [("unfinished-is-0", 1000), ("turn-limit-999", 999)])
def test_a_difference_between_late_turns_is_shown_there_and_needs_no_trace(mistake, turn):
    report = report_on(gg.StackGame, mistake)
    assert f"comes after turn {turn}." in str(report)
    assert "trace" not in str(report)
    still = b64decode(re.search('base64,([^"]*)', report._repr_html_())[1]).decode()
    assert f">After turn {turn}<" in still


def test_no_advice_needs_a_name_for_the_report():
    report = report_on(gg.StackGame, "enters-blue")
    assert "report." not in str(report) + report._repr_html_().partition("<iframe")[0]
    assert "gridgames trace" not in report._repr_html_()


def test_a_difference_with_a_line_is_shown_without_a_named_mistake():
    named = report_on(gg.StackGame, "enters-blue")
    words = {"_by_program": "<b>pile</b> is []", "_line_words": "on line 31: if a<b>c"}
    seen = dataclasses.replace(named.difference, line=31, **words)
    report = dataclasses.replace(named, _mistakes=(), _seen_difference=seen)
    for twin in report, pickle.loads(pickle.dumps(report)), copy.deepcopy(report):
        assert (twin.difference, twin.mistakes) == (seen, ())
    assert str(seen) in str(report)
    page = report._repr_html_()
    assert "on line 31" in page
    assert "<b>" not in page
    assert opening(page) == opening(named._repr_html_())


def test_a_report_without_a_known_place_has_no_difference():
    assert gg.check(gg.SharkGame, lambda text: 1, cases=5).difference is None
    assert gg.check(gg.SharkGame, student("shark"), cases=5).difference is None
