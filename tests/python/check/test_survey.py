"""The errors that the engine calls decisive are those that change the reference's answer."""

import pytest
import reference
from boards import PROBLEMS

import gridgames as gg

TURNS = 40
ERRORS = [
    "wrong facing",
    "group upside down",
    "target upside down",
    "source upside down",
    "finish missed",
]


class Erring(reference.Stack):
    """Notes the situation of each move, and makes `error` after those in the situation `when`."""

    def __init__(self, game, error=None, when=None):
        super().__init__(game.state().colors, game.state().pieces, bottom_only=game.bottom_only)
        self.error, self.when, self.situations = error, when, set()

    def ground(self, cell, direction=None):
        down, right = reference.STACK_STEPS.get(direction, (0, 0))
        code = self.colors.get((cell[0] + down, cell[1] + right), 3)
        return ("white", "red", "blue", "edge")[code]

    def move(self, number):
        before = self.pieces[number - 1]
        source, facing = before[:2], before[2]
        below = self.stacks[source].index(number)
        above = len(self.stacks[source]) - below - 1
        super().move(number)
        after = self.pieces[number - 1]
        target, direction = after[:2], after[2]
        stack, moved = self.stacks[target], source != target
        met = len(stack) - above - 1 if moved else 0

        tried = (self.ground(source, way) for way in dict.fromkeys([facing, direction]))
        way = "sat out" if after == before else " then ".join(tried)
        mover = {1: "first", len(self.pieces): "last"}.get(number, "between")
        situation = way, facing, self.ground(source), above, below, met, max(stack) > number, mover
        self.situations.add(situation)

        match self.error if situation == self.when else None:
            case "wrong facing":
                self.pieces[number - 1] = (*target, reference.OPPOSITE[direction])
            case "group upside down" if moved:
                stack[met:] = reversed(stack[met:])
            case "target upside down" if met:
                stack.reverse()
            case "source upside down" if moved:
                self.stacks[source].reverse()
            case "finish missed":
                self.done = False


@pytest.mark.parametrize("bottom_only", [False, True])
def test_decisive_errors_match_the_reference(bottom_only):
    found = set()
    options = {"shape": (4, 4), "pieces": 7, "blue": 0.2, "bottom_only": bottom_only}
    for game in gg.StackBatch.random(40, seed=1, **options):
        plain = Erring(game)
        answer = plain.answer(TURNS)
        expected = {
            (error, *when)
            for error in ERRORS
            for when in plain.situations
            if answer > 0 and Erring(game, error, when).answer(TURNS) != answer
        }
        events = PROBLEMS["stack" + "-bottom-only" * bottom_only].core.events(game.to_text())
        named = [(kind, *dict(traits).values()) for kind, traits in events if kind in ERRORS]
        assert sorted(named) == sorted(tuple(str(part).lower() for part in it) for it in expected)
        found |= {error for error, *_ in expected}
    assert found == set(ERRORS) - ({"source upside down"} if bottom_only else set())
