"""Two solutions as a student writes them, and the edits that put one mistake into each."""

STACK = """
def solve(text):
    numbers = iter(map(int, text.split()))
    n, k = next(numbers), next(numbers)
    color = [[next(numbers) for _ in range(n)] for _ in range(n)]
    horses = [[next(numbers) - 1, next(numbers) - 1, next(numbers) - 1] for _ in range(k)]
    dr, dc = [0, 0, -1, 1], [1, -1, 0, 0]
    pile = [[[] for _ in range(n)] for _ in range(n)]
    for i, (r, c, d) in enumerate(horses):
        pile[r][c].append(i)

    def inside(r, c):
        return 0 <= r < n and 0 <= c < n

    for turn in range(1, 1001):
        for i in range(k):
            r, c, d = horses[i]
            at = pile[r][c].index(i)
            group = pile[r][c][at:]
            nr, nc, bounced = r + dr[d], c + dc[d], False
            if not inside(nr, nc) or color[nr][nc] == 2:
                d, bounced = d ^ 1, True
                horses[i][2] = d
                nr, nc = r + dr[d], c + dc[d]
                if not inside(nr, nc) or color[nr][nc] == 2:  # again
                    continue
            del pile[r][c][at:]
            if color[nr][nc] == 1:
                group.reverse()
            pile[nr][nc] += group
            for j in group:
                horses[j][:2] = nr, nc
            if len(pile[nr][nc]) >= 4:
                return turn
    return -1
"""

STACK_EDITS = {
    "exactly-four": (">= 4", "== 4"),
    "needs-five": (">= 4", "> 4"),
    "three-is-enough": (">= 4", ">= 3"),
    "needs-all-pieces": (">= 4", "== k"),
    "counts-moving-pieces": ("len(pile[nr][nc]) >=", "len(group) >="),
    "no-finish-on-red": (">= 4", ">= 4 and color[nr][nc] == 0"),
    "one-turn-less": ("return turn", "return turn - 1"),
    "unfinished-is-1000": ("return -1", "return turn"),
    "turn-limit-100": ("1001", "101"),
    "turn-limit-999": ("1001", "1000"),
    "turn-limit-1001": ("1001", "1002"),
    "turn-limit-1500": ("1001", "1501"),
    "turn-limit-too-high": ("1001", "2500"),
    "no-move-after-bounce": ("if not inside(nr, nc) or color[nr][nc] == 2:  #", "if True:  #"),
    "enters-blue-after-bounce": (" or color[nr][nc] == 2:  #", ":  #"),
    "bounce-forgotten": ("horses[i][2] = d", "pass"),
    "wrong-opposite": ("d ^ 1", "(d + 2) % 4"),
    "crashes-when-blocked": ("continue", "raise RecursionError"),
    "carried-reverse-too": ("horses[i][2] = d", "for j in group: horses[j][2] ^= 1"),
    "carried-take-direction": ("horses[j][:2] = nr, nc", "horses[j] = [nr, nc, d]"),
    "whole-stack-moves": ("pile[r][c].index(i)", "0"),
    "lands-underneath": ("pile[nr][nc] += group", "pile[nr][nc][:0] = group"),
    "carried-not-updated-crash": ("for j in group:\n", "for j in [i]:\n"),
    "red-does-not-flip": ("group.reverse()", "pass"),
    "no-flip-after-bounce": ("== 1:", "== 1 and not bounced:"),
    "target-turned-over": (
        "group.reverse()",
        "group, pile[nr][nc] = (pile[nr][nc] + group)[::-1], []",
    ),
    "flips-when-leaving-red": ("color[nr][nc] == 1", "color[r][c] == 1"),
    "last-piece-first": ("i in range(k)", "i in reversed(range(k))"),
    "up-and-down-swapped": ("[0, 0, -1, 1]", "[0, 0, 1, -1]"),
    "first-row-off-board": ("0 <= r < n and 0 <= c", "0 < r < n and 0 < c"),
}

SHARK = """
def solve(text):
    numbers = list(map(int, text.split()))
    start = [[numbers[8 * r + 2 * c : 8 * r + 2 * c + 2] for c in range(4)] for r in range(4)]
    dr, dc = [-1, -1, 0, 1, 1, 1, 0, -1], [0, -1, -1, -1, 0, 1, 1, 1]
    for row in start:
        for fish in row:
            fish[1] = fish[1] - 1

    def swim(sea, r, c, shark):
        for turn in range(8):
            d = (sea[r][c][1] + turn) % 8
            nr, nc = r + dr[d], c + dc[d]
            if 0 <= nr < 4 and 0 <= nc < 4 and (nr, nc) != shark:
                sea[r][c][1] = d
                sea[r][c], sea[nr][nc] = sea[nr][nc], sea[r][c]
                return

    def hunt(sea, row, col, score):
        sea = [[fish[:] for fish in line] for line in sea]
        score += sea[row][col][0]
        heading, sea[row][col][0] = sea[row][col][1], 0
        for number in range(1, 17):
            for r, c in [(r, c) for r in range(4) for c in range(4)]:
                if sea[r][c][0] == number:
                    swim(sea, r, c, (row, col))
                    break
        line = [(row + dr[heading] * far, col + dc[heading] * far) for far in (1, 2, 3)]
        prey = [(r, c) for r, c in line if 0 <= r < 4 and 0 <= c < 4 and sea[r][c][0]]
        return max([score] + [hunt(sea, r, c, score) for r, c in prey])

    return hunt(start, 0, 0, 0)
"""

SHARK_EDITS = {
    "direction-not-kept": ("sea[r][c][1] = d", "pass"),
    "turns-clockwise": ("+ turn", "- turn"),
    "never-turns": ("turn in range(8)", "turn in range(1)"),
    "turns-first": ("turn in range(8)", "turn in range(1, 9)"),
    "turns-add-up": ("+ turn", "+ sum(range(turn + 1))"),
    "fish-enter-shark-cell": (" and (nr, nc) != shark", ""),
    "no-swap": ("!= shark", "!= shark and not sea[nr][nc][0]"),
    "directions-stay-in-cells": (
        "sea[r][c], sea[nr][nc] = sea[nr][nc], sea[r][c]",
        "sea[r][c][0], sea[nr][nc][0] = sea[nr][nc][0], sea[r][c][0]",
    ),
    "largest-fish-first": ("range(1, 17)", "range(16, 0, -1)"),
    "fish-in-text-order": ("range(1, 17)", "sorted(range(1, 17), key=str)"),
    "fish-16-stays": ("range(1, 17)", "range(1, 16)"),
    "fish-moves-again": ("break", "pass"),
    "directions-off-by-one": ("fish[1] - 1", "fish[1] % 8"),
    "axes-swapped": ("dr, dc = [", "dc, dr = ["),
    "stopped-by-fish": ("in prey]", "in prey[:1]]"),
    "two-cells-only": ("(1, 2, 3)", "(1, 2)"),
    "no-second-bite": ("(1, 2, 3)", "()"),
    "largest-fish-only": ("in prey]", "in sorted(prey, key=lambda at: sea[at[0]][at[1]])[-1:]]"),
    "first-fish-not-counted": ("0, 0, 0)", "0, 0, -start[0][0][0])"),
    "first-fish-counted-twice": ("0, 0, 0)", "0, 0, start[0][0][0])"),
    "counts-fish": ("score += sea[row][col][0]", "score += 1"),
}


def source(game, *mistakes):
    text, edits = (STACK, STACK_EDITS) if game == "stack" else (SHARK, SHARK_EDITS)
    for old, new in map(edits.get, mistakes):
        assert text.count(old) == 1
        text = text.replace(old, new)
    return text


def student(game, *mistakes):
    names = {}
    exec(source(game, *mistakes), names)
    return names["solve"]
