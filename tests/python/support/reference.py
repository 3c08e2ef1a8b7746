"""Both games as naively as they can be written, sharing nothing with the package.

`mistake` switches on one of the errors that published solutions make, so that tests can show that
they would notice it.
"""

import copy

STACK_MISTAKES = [
    "exactly-four",
    "no-finish-after-bounce",
    "old-direction-when-blocked",
    "turn-1001-played",
    "turn-1000-not-played",
    "reverses-twice-at-blue-then-edge",
    "loops-when-frozen",
    "finish-at-end-of-turn",
    "carried-not-updated",
    "whole-stack-turned-over",
]
SHARK_MISTAKES = [
    "direction-not-kept",
    "fish-refuse-empty-cells",
    "stopped-by-empty-cell",
    "branches-share-board",
]

STACK_STEPS = {1: (0, 1), 2: (0, -1), 3: (-1, 0), 4: (1, 0)}
OPPOSITE = {1: 2, 2: 1, 3: 4, 4: 3}
SHARK_STEPS = dict(
    enumerate([(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)], 1)
)


class Stack:
    def __init__(self, colors, pieces, goal=4, bottom_only=False, mistake=None):
        self.colors = {(r, c): x for r, row in enumerate(colors) for c, x in enumerate(row)}
        self.pieces = [tuple(piece) for piece in pieces]
        self.stacks = {(r, c): [number] for number, (r, c, _) in enumerate(pieces, 1)}
        self.goal, self.bottom_only, self.mistake = goal, bottom_only, mistake
        self.turn, self.next_piece, self.done, self.moved = 0, 1, False, False

    @classmethod
    def parse(cls, text, **options):
        (side, _), *rows = ([int(word) for word in line.split()] for line in text.splitlines())
        return cls(rows[:side], [(r - 1, c - 1, d) for r, c, d in rows[side:]], **options)

    def position(self):
        stacks = {cell: tuple(stack) for cell, stack in self.stacks.items() if stack}
        return tuple(self.pieces), stacks, None if self.done else self.next_piece

    def step_piece(self):
        number = self.next_piece
        self.turn += number == 1
        self.next_piece = number % len(self.pieces) + 1
        self.move(number)
        if self.mistake == "finish-at-end-of-turn":
            self.done = self.next_piece == 1 and max(map(len, self.stacks.values())) >= self.goal

    def move(self, number):
        row, col, facing = self.pieces[number - 1]
        stack = self.stacks[row, col]
        if number not in stack or (self.bottom_only and stack[0] != number):
            return

        def ahead(direction):
            return row + STACK_STEPS[direction][0], col + STACK_STEPS[direction][1]

        bounced = self.colors.get(ahead(facing), 2) == 2
        direction = OPPOSITE[facing] if bounced else facing
        target = ahead(direction)
        if self.colors.get(target, 2) == 2:
            twice = ahead(facing) in self.colors and target not in self.colors
            if self.mistake == "old-direction-when-blocked" or (
                self.mistake == "reverses-twice-at-blue-then-edge" and twice
            ):
                direction = facing
            self.pieces[number - 1] = (row, col, direction)
            return

        level = stack.index(number)
        group, self.stacks[row, col] = stack[level:], stack[:level]
        if self.colors[target] == 1:
            group.reverse()
            if self.mistake == "whole-stack-turned-over":
                self.stacks[row, col].reverse()
        self.stacks.setdefault(target, []).extend(group)
        for other in [] if self.mistake == "carried-not-updated" else group:
            self.pieces[other - 1] = (*target, self.pieces[other - 1][2])
        self.pieces[number - 1] = (*target, direction)
        self.moved = True

        height = len(self.stacks[target])
        self.done = height == self.goal if self.mistake == "exactly-four" else height >= self.goal
        if self.mistake == "no-finish-after-bounce" and bounced:
            self.done = False

    def step(self):
        self.step_piece()
        while self.next_piece != 1 and not self.done:
            self.step_piece()

    def answer(self, max_turns=1000):
        max_turns += {"turn-1001-played": 1, "turn-1000-not-played": -1}.get(self.mistake, 0)
        while not self.done and self.turn < max_turns:
            self.step()
            if self.mistake == "loops-when-frozen" and not self.moved:
                raise TimeoutError("this solution would wait for a move for ever")
        return self.turn if self.done else -1


class Shark:
    def __init__(self, fish, directions, start=(0, 0), mistake=None):
        self.shape = len(fish), len(fish[0])
        self.sea = {
            (r, c): (fish[r][c], directions[r][c])
            for r in range(self.shape[0])
            for c in range(self.shape[1])
        }
        self.start, self.mistake = start, mistake
        self.shark, self.heading, self.score = None, None, 0

    @classmethod
    def parse(cls, text, **options):
        rows = [[int(word) for word in line.split()] for line in text.splitlines()]
        return cls([row[::2] for row in rows], [row[1::2] for row in rows], **options)

    def position(self):
        rows, cols = map(range, self.shape)
        fish, directions = (
            tuple(tuple(self.sea.get((r, c), (0, 0))[field] for c in cols) for r in rows)
            for field in (0, 1)
        )
        return fish, directions, self.shark, self.heading, self.score

    def ahead(self, cell, direction):
        row, col = cell[0] + SHARK_STEPS[direction][0], cell[1] + SHARK_STEPS[direction][1]
        return (row, col) if 0 <= row < self.shape[0] and 0 <= col < self.shape[1] else None

    def legal_moves(self):
        if self.shark is None:
            return [self.start]
        moves, cell = [], self.shark
        while cell := self.ahead(cell, self.heading):
            if cell in self.sea:
                moves.append(cell)
            elif self.mistake == "stopped-by-empty-cell":
                break
        return moves

    def step(self, cell):
        eaten, self.heading = self.sea.pop(cell)
        self.shark, self.score = cell, self.score + eaten
        for number in sorted(number for number, _ in self.sea.values()):
            self.swim(number)

    def swim(self, number):
        source = next(cell for cell, fish in self.sea.items() if fish[0] == number)
        facing = self.sea[source][1]
        for turns in range(8):
            direction = (facing - 1 + turns) % 8 + 1
            target = self.ahead(source, direction)
            if target is None or target == self.shark:
                continue
            if self.mistake == "fish-refuse-empty-cells" and target not in self.sea:
                continue
            del self.sea[source]
            if target in self.sea:
                self.sea[source] = self.sea[target]
            self.sea[target] = number, facing if self.mistake == "direction-not-kept" else direction
            return

    def best(self):
        """The best score, and the first path to it when nearer fish are tried first."""
        best = self.score, ()
        for cell in self.legal_moves():
            branch = copy.copy(self)
            if self.mistake != "branches-share-board":
                branch.sea = dict(self.sea)
            if cell in branch.sea:
                branch.step(cell)
                score, path = branch.best()
                if score > best[0]:
                    best = score, (cell, *path)
        return best

    def answer(self):
        return self.best()[0]
