"""The catalogue of mistakes, and how `check` names them."""

import itertools
import re

import further_mistakes
import pytest
from boards import shark_boards, stack_boards
from hypothesis import given
from hypothesis import strategies as st
from manual import ROOT
from students import SHARK_EDITS, STACK_EDITS, student

import gridgames as gg

TYPES = {"stack": gg.StackGame, "shark": gg.SharkGame}
PAIRS = [
    ("stack", "exactly-four", "carried-reverse-too"),
    ("stack", "no-flip-after-bounce", "turn-limit-999"),
    ("stack", "one-turn-less", "turn-limit-1001"),
    ("shark", "direction-not-kept", "two-cells-only"),
    ("shark", "fish-16-stays", "largest-fish-only"),
]


def names(mistakes):
    return [mistake.name for mistake in mistakes]


def check(game, solver):
    return gg.check(TYPES[game], solver, timeout=60)


@pytest.mark.parametrize(
    "case",
    [
        *(("stack", name) for name in STACK_EDITS),
        *(("shark", name) for name in SHARK_EDITS),
        *PAIRS,
    ],
    ids=" ".join,
)
def test_a_students_mistakes_are_named(case):
    report = check(case[0], student(*case))
    assert sorted(names(report.mistakes)) == sorted(case[1:])
    assert report.game.answer_with(*report.mistakes) == report.got
    for mistake in report.mistakes:
        assert mistake.description in str(report)
        assert mistake.rule in str(report)
    assert "The first difference" in str(report)


@pytest.mark.parametrize("game", TYPES)
def test_a_right_solution_gets_no_name(game):
    report = check(game, student(game))
    assert (report.passed, report.mistakes) == (True, ())


@pytest.mark.parametrize("faulty", further_mistakes.STACK[2:] + further_mistakes.SHARK)
def test_a_fault_outside_the_catalogue_gets_no_name(faulty):
    game = "stack" if faulty in further_mistakes.STACK else "shark"
    report = check(game, lambda text: faulty.parse(text).answer())
    assert (report.passed, report.mistakes) == (False, ())
    assert "No known mistake fits" in str(report)


def test_a_near_match_gets_no_name():
    def on_most_boards(text):
        game = gg.StackGame.parse(text)
        return game.answer_with(*["red-does-not-flip"] * (game.shape[0] < 12))

    assert check("stack", on_most_boards).mistakes == ()


def test_three_mistakes_get_no_name():
    three = student("shark", "direction-not-kept", "two-cells-only", "fish-16-stays")
    assert check("shark", three).mistakes == ()


def test_a_solution_without_a_turn_limit_is_named_by_its_timeouts():
    def endless(text):
        answer = gg.StackGame.parse(text).solve(3000).answer
        return next(answer for _ in itertools.count() if answer > 0)

    report = gg.check(gg.StackGame, endless, timeout=0.3)
    assert (report.verdict, names(report.mistakes)) == (gg.Verdict.TIMEOUT, ["never-gives-up"])


def test_the_report_shows_the_first_move_that_differs():
    report = check("stack", student("stack", "red-does-not-flip"))
    turn, piece = re.search(r"in turn (\d+), at the move of piece (\d+)", str(report)).groups()
    game = report.game
    while not ((move := game.step_piece()).flipped and move.carried):
        pass
    assert (game.turn, move.piece) == (int(turn), int(piece))
    assert f"By the rules: piece {piece} goes from {move.source} to {move.target}" in str(report)
    assert "from 1 in the input, but from 0" in str(report)
    assert "report.game.replay()" in report._repr_html_()
    assert "gridgames trace" not in report._repr_html_()


def test_a_turn_limit_is_explained_without_a_trace():
    text = str(check("stack", lambda text: gg.StackGame.parse(text).solve(999).answer))
    assert "after turn 999.\n  By the rules: turn 1000 is played." in text
    assert "trace" not in text


@pytest.mark.parametrize("game", TYPES.values())
def test_the_docs_list_the_catalogue(game):
    page = (ROOT / "docs/mistakes.md").read_text("utf-8")
    catalogue = gg.mistakes(game)
    assert len(set(catalogue)) == len(catalogue) >= 20
    for mistake in catalogue:
        assert f"- `{mistake.name}`: {mistake.description}\n" in page
        assert f"**{mistake.rule}**" in page
    assert page.count("\n- `") == sum(len(gg.mistakes(each)) for each in TYPES.values())


def test_the_korean_guide_lists_the_catalogue():
    page = (ROOT / "README.ko.md").read_text("utf-8")
    for part, game in zip(page.split("\n### ")[1:], [gg.StackGame, gg.SharkGame], strict=True):
        listed = [re.findall("^- `(.+?)`: .*[가-힣]", it, re.M) for it in part.split("\n**")[1:]]
        by_rule = itertools.groupby(gg.mistakes(game), lambda mistake: mistake.rule)
        assert listed == [[mistake.name for mistake in group] for _, group in by_rule]


@given(stack_boards(), st.integers(0, 9), st.booleans(), st.data())
def test_any_stack_position_can_be_played_wrongly(board, moves, bottom_only, data):
    game = gg.StackGame(*board, bottom_only=bottom_only)
    for _ in range(moves):
        game.step_piece()
        if game.done:
            game.undo()
    game = gg.StackGame.from_state(game.state(), bottom_only=bottom_only)
    assert game.answer_with() == game.solve().answer
    assert game.answer_with("turn-limit-3") == game.solve(3).answer
    some = data.draw(st.lists(st.sampled_from(gg.mistakes(gg.StackGame)[:-2]), max_size=9))
    assert -1 <= (game.answer_with(*some) or 0) <= 100_001


@given(shark_boards(), st.booleans(), st.data())
def test_any_shark_position_can_be_played_wrongly(board, bitten, data):
    game = gg.SharkGame(*board)
    if bitten:
        game.step()
        game = gg.SharkGame.from_state(game.state())
    assert game.answer_with() == game.solve().answer
    some = data.draw(st.lists(st.sampled_from(gg.mistakes(gg.SharkGame)), max_size=4))
    assert game.answer_with(*some) >= 0


def test_a_hang_has_no_answer():
    frozen = gg.StackGame([[2, 2]], [(0, 0, 1)])
    assert frozen.answer_with("loops-when-frozen") is None
    assert frozen.answer_with("unfinished-is-0") == 0


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: gg.mistakes("stack"), TypeError, "game_type is 'stack'"),
        (lambda: gg.StackGame.random(1).answer_with(3), TypeError, "a Mistake or its name"),
        (lambda: gg.StackGame.random(1).answer_with("no-swap"), ValueError, "no mistake of this"),
        (lambda: gg.SharkGame.random(1).answer_with("turn-limit-9"), ValueError, "no mistake"),
        (lambda: gg.SharkGame.random(1, shape=(8, 8)).answer_with(), ValueError, "36 cells"),
        (
            lambda: gg.StackGame.random(1).answer_with("turn-limit-9", "turn-limit-8"),
            ValueError,
            "only one turn limit",
        ),
    ],
)
def test_bad_arguments_are_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()
