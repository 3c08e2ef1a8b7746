"""The slips that the engine calls decisive are those that change the reference's answer."""

import pytest
import reference

import gridgames as gg
from gridgames._native import decisive_slips

TURNS = 12
SLIPS = [
    "wrong facing",
    "group upside down",
    "target upside down",
    "source upside down",
    "finish missed",
]


class Slipping(reference.Stack):
    """Notes the situation of each move, and makes `slip` after those in the situation `when`."""

    def __init__(self, game, slip=None, when=None):
        super().__init__(game.state().colors, game.state().pieces, bottom_only=game.bottom_only)
        self.slip, self.when, self.situations = slip, when, set()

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

        match self.slip if situation == self.when else None:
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
def test_decisive_slips_match_the_reference(bottom_only):
    found = set()
    options = {"shape": (4, 4), "pieces": 7, "blue": 0.2, "bottom_only": bottom_only}
    for game in gg.StackBatch.random(40, seed=1, **options):
        plain = Slipping(game)
        answer = plain.answer(TURNS)
        expected = {
            (slip, *when)
            for slip in SLIPS
            for when in plain.situations
            if answer > 0 and Slipping(game, slip, when).answer(TURNS) != answer
        }
        assert sorted(decisive_slips(game._core, TURNS)) == sorted(expected)
        found |= {slip for slip, *_ in expected}
    assert found == set(SLIPS) - ({"source upside down"} if bottom_only else set())
