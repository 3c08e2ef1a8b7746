"""The catalogue of mistakes, and how `check` names them."""

import itertools
import re
import zlib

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
    assert "But this one" not in str(report)


def test_a_near_match_gets_no_name():
    def on_most_boards(text):
        game = gg.StackGame.parse(text)
        return game.answer_with(*["red-does-not-flip"] * (game.shape[0] < 12))

    assert check("stack", on_most_boards).mistakes == ()


@pytest.mark.parametrize(
    ("game", "mistake"), [("stack", "red-does-not-flip"), ("shark", "direction-not-kept")]
)
def test_a_mistake_that_a_small_fault_hides_is_told_but_not_named(game, mistake):
    def with_a_slip(text):
        return TYPES[game].parse(text).answer_with(mistake) + (zlib.crc32(text.encode()) % 8 == 0)

    report = check(game, with_a_slip)
    assert (report.mistakes, report.difference) == ((), None)
    assert re.search(rf"But this one gives \d+ of the \d+ wrong.*\n  {mistake}:", str(report))


def test_three_mistakes_get_no_name():
    three = student("shark", "direction-not-kept", "two-cells-only", "fish-16-stays")
    assert check("shark", three).mistakes == ()


def test_a_solution_without_a_turn_limit_is_named_by_its_timeouts():
    def endless(text):
        answer = gg.StackGame.parse(text).solve(3000).answer
        return next(answer for _ in itertools.count() if answer > 0)

    report = gg.check(gg.StackGame, endless, timeout=0.3)
    assert (report.verdict, names(report.mistakes)) == (gg.Verdict.TIMEOUT, ["never-gives-up"])


@pytest.mark.parametrize("limit", [5, 20])
def test_a_small_turn_limit_that_is_printed_is_named(limit):
    def debugging(text):
        answer = gg.StackGame.parse(text).solve(limit).answer
        return limit if answer < 0 else answer

    report = check("stack", debugging)
    assert names(report.mistakes) == [f"turn-limit-{limit}-printed"]
    assert report.game.answer_with(*report.mistakes) == report.got == limit


def test_too_high_a_turn_limit_is_named_with_bottom_only():
    def patient(text):
        return gg.StackGame.parse(text, bottom_only=True).solve(100_000).answer

    report = gg.check(gg.StackGame, patient, timeout=60, bottom_only=True)
    assert names(report.mistakes) == ["turn-limit-too-high"]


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
