"""The boards that `check` chooses."""

import functools
import itertools
from pathlib import Path

import further_mistakes
import pytest
from boards import PROBLEMS
from solution import solver

from gridgames._check.problem import Cases

# In problem 17780 a stack never splits, so the other mistakes cannot change an answer.
BOTTOM_ONLY_MISTAKES = [
    "exactly-four",
    "no-finish-after-bounce",
    "turn-1001-played",
    "turn-1000-not-played",
    "carried-not-updated",
]


@functools.cache
def boards(name, seed=0, cases=300):
    return list(
        map(
            PROBLEMS[name].parse, Cases(PROBLEMS[name].spec.game, PROBLEMS[name].rules, seed, cases)
        )
    )


def texts(*arguments):
    return [game.to_text() for game in boards(*arguments)]


def facts_of(name, games):
    """Each trait of each event, and each pair of them."""
    return {
        f"{kind}: " + ", ".join(map("=".join, some))
        for game in games
        for kind, traits in PROBLEMS[name].core.events(game.to_text())
        for count in (1, 2)
        for some in itertools.combinations(traits, count)
    }


def exposed(name, faulty):
    return any(faulty(game.to_text(rules=False)) != game.solve().answer for game in boards(name))


@pytest.mark.parametrize("name", ["stack", "stack-bottom-only"])
def test_stack_boards_span_the_limits_and_keep_within_them(name):
    sizes = {(game.shape, len(game.state().pieces)) for game in boards(name)}
    assert sizes == {((side, side), pieces) for side in range(4, 13) for pieces in range(4, 11)}
    assert {1, 999, 1000, 1001, -1} <= {game.solve(1001).answer for game in boards(name)}


def test_every_stack_rule_decides_an_answer():
    open_ways = [
        f"{first}{last}" for first in ("", "blue then ", "edge then ") for last in ("white", "red")
    ]
    blocked = ["blue then blue", "blue then edge", "edge then blue"]
    assert facts_of("stack", boards("stack")) >= {
        *(f"wrong facing: way={way}" for way in open_ways + blocked),
        *(f"group upside down: way={way}, above={n}" for way in open_ways for n in (1, 2)),
        *(f"finish: height={height}, way={way}" for way in open_ways for height in (4, 5, 6)),
        "wrong facing: standing_on=blue",
        "finish missed: waiting=true",
        "start: moving=none",
    }


def test_every_shark_rule_decides_an_answer():
    assert {game.shape for game in boards("shark")} == {(4, 4)}
    assert facts_of("shark", boards("shark")) >= {
        *(f"hunt: bites={bites}" for bites in range(1, 17)),
        *(f"bite: direction={direction}, fish_passed=2" for direction in range(1, 9)),
        *(f"bite: fish_passed={2 - gaps}, gaps_passed={gaps}" for gaps in (1, 2)),
        *(f"swim: turns={turns}" for turns in range(7)),
    }
    jumps = [fact for fact in facts_of("shark", boards("shark")) if ", target=" in fact]
    assert len(jumps) == 152  # As many as a queen has on a 4x4 board.


@pytest.mark.parametrize("mistake", BOTTOM_ONLY_MISTAKES)
def test_bottom_only_boards_expose(mistake):
    assert exposed("stack-bottom-only", solver("stack-bottom-only", mistake))


@pytest.mark.parametrize("faulty", further_mistakes.STACK + further_mistakes.SHARK)
def test_boards_expose_a_further_mistake(faulty):
    name = "stack" if faulty in further_mistakes.STACK else "shark"
    assert exposed(name, lambda text: faulty.parse(text).answer())


def test_more_cases_add_new_boards_at_the_end():
    more = texts("shark", 0, 700)
    assert more[:300] == texts("shark")
    assert len(set(more)) == 700


def test_a_seed_varies_all_but_the_rare_boards():
    problem = PROBLEMS["shark"]
    file = Path(__file__).parents[3] / "src/shark/check/rare-shark.txt"
    rare = {game.to_text() for game in problem.spec.game.parse_all(file.read_text())}
    assert set(texts("shark")) & set(texts("shark", 2**64 - 1)) <= rare
