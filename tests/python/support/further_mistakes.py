"""Faulty solutions besides the published mistakes, each a change to the reference."""

from reference import OPPOSITE, Shark, Stack

RED, BLUE = 1, 2


class Meddling(Stack):
    """Plays each move rightly, and then spoils it."""

    def move(self, number):
        *source, facing = self.pieces[number - 1]
        stack = self.stacks[tuple(source)]
        group = stack[stack.index(number) :]
        super().move(number)
        *target, direction = self.pieces[number - 1]
        self.spoil(group, tuple(source), tuple(target), bounced=direction != facing)

    def turn_over(self, cell, count):
        self.stacks[cell][-count:] = self.stacks[cell][-count:][::-1]


class NoFlipAfterBounce(Meddling):
    def spoil(self, group, source, target, bounced):
        if bounced and source != target and self.colors[target] == RED:
            self.turn_over(target, len(group))


class FlipsWhenBlockedOnRed(Meddling):
    def spoil(self, group, source, target, bounced):
        if bounced and source == target and self.colors[source] == RED:
            self.turn_over(source, len(group))


class PassengersReverseWhenBlocked(Meddling):
    def spoil(self, group, source, target, bounced):
        for other in group[1:] if bounced and source == target else ():
            self.pieces[other - 1] = (*source, OPPOSITE[self.pieces[other - 1][2]])


class MissesAStackOfSix(Meddling):
    def spoil(self, group, source, target, bounced):
        self.done = self.done and len(self.stacks[target]) < 6


class NoBounceOffABlueStart(Stack):
    def move(self, number):
        before = self.pieces[number - 1]
        super().move(number)
        *cell, direction = self.pieces[number - 1]
        if self.colors[before[:2]] == BLUE and direction != before[2] and not self.done:
            self.stacks[tuple(cell)].remove(number)
            self.stacks[before[:2]].append(number)
            self.pieces[number - 1] = (*before[:2], direction)


class RepeatIgnoresOrder(Stack):
    """Gives up when cells and directions repeat, though the stacks may be in another order."""

    def answer(self):
        seen = set()
        while not self.done and self.turn < 1000 and tuple(self.pieces) not in seen:
            seen.add(tuple(self.pieces))
            self.step()
        return self.turn if self.done else -1


class NoLongestDiagonalJump(Shark):
    def legal_moves(self):
        def crosses(cell):
            return all(abs(a - b) == 3 for a, b in zip(cell, self.shark, strict=True))

        return [cell for cell in super().legal_moves() if not (self.shark and crosses(cell))]


class FishTurnAtMostFiveTimes(Shark):
    def swim(self, number):
        before = dict(self.sea)
        super().swim(number)
        old, new = (dict(sea.values())[number] for sea in (before, self.sea))
        if (new - old) % 8 > 5:
            self.sea = before


class AtMostFifteenBites(Shark):
    def legal_moves(self):
        return super().legal_moves() if len(self.sea) > 1 else []


class StoppedByTwoEmptyCells(Shark):
    def legal_moves(self):
        moves = super().legal_moves()
        far = self.shark and moves and max(abs(moves[0][i] - self.shark[i]) for i in (0, 1)) == 3
        return [] if far else moves


STACK = [
    NoFlipAfterBounce,
    FlipsWhenBlockedOnRed,
    PassengersReverseWhenBlocked,
    MissesAStackOfSix,
    NoBounceOffABlueStart,
    RepeatIgnoresOrder,
]
SHARK = [NoLongestDiagonalJump, FishTurnAtMostFiveTimes, AtMostFifteenBites, StoppedByTwoEmptyCells]
