"""Positions that no game led to, each as the arguments of a game and as a naive reference."""

from reference import Shark, Stack


def stack_position(choose, shape, count, goal, blue=0.15):
    """Crowds the pieces onto a few cells, in any order, but with no finished stack."""
    rows, cols = shape
    colors = [choose.choices(range(3), (1 - blue, 1 - blue, 2 * blue), k=cols) for _ in range(rows)]
    stacks, pieces, heights = {}, [None] * count, [None] * count
    for index in choose.sample(range(count), count):
        cells = list(stacks) if stacks and choose.random() < 0.35 else []
        cells = [cell for cell in cells if stacks[cell] < goal - 1]
        while not cells:
            cell = choose.randrange(rows), choose.randrange(cols)
            cells = [cell] * (stacks.get(cell, 0) < goal - 1)
        cell = choose.choice(cells)
        pieces[index], heights[index] = (*cell, choose.randint(1, 4)), stacks.get(cell, 0)
        stacks[cell] = heights[index] + 1
    return colors, pieces, heights, choose.choice([1, choose.randint(1, count)])


def naive_stack(colors, pieces, heights, next_piece, **rules):
    naive = Stack(colors, pieces, **rules)
    naive.stacks = {}
    for index in sorted(range(len(pieces)), key=heights.__getitem__):
        naive.stacks.setdefault(tuple(pieces[index][:2]), []).append(index + 1)
    naive.turn, naive.next_piece = int(next_piece > 1), next_piece
    return naive


def naive_answer(naive, max_turns):
    if naive.next_piece > 1 and not naive.done:
        naive.step()
    answer = naive.answer(max_turns)
    return answer if answer <= max_turns else -1


def naive_cycle(naive):
    seen = {}
    while not naive.done:
        if naive.next_piece == 1:
            pieces, stacks, _ = naive.position()
            start = seen.setdefault((pieces, frozenset(stacks.items())), naive.turn)
            if start != naive.turn:
                return start, naive.turn - start
        naive.step()
    return None


def shark_position(choose, shape, most_fish=64):
    """Any fish in any cells, with any score that they allow. A few are before the first bite."""
    rows, cols = shape
    area = rows * cols
    numbers, order = choose.sample(range(1, area + 1), area), choose.sample(range(area), area)
    shark, facing, score = (-1, -1), 0, 0
    if area > most_fish or choose.random() < 0.9:
        gaps = order[: area - choose.randint(0, min(area - 1, most_fish))]
        missing = sum(numbers[cell] for cell in gaps)
        numbers = [0 if cell in gaps else number for cell, number in enumerate(numbers)]
        shark, facing = divmod(gaps[0], cols), choose.randint(1, 8)
        score = choose.choice([0, missing, choose.randint(0, missing)])
    codes = [number and choose.randint(1, 8) for number in numbers]
    fish, directions = (
        [it[at : at + cols] for at in range(0, area, cols)] for it in (numbers, codes)
    )
    return fish, directions, shark, facing, score


def naive_shark(fish, directions, shark, facing, score, **rules):
    naive = Shark(fish, directions, **rules)
    naive.sea = {cell: own for cell, own in naive.sea.items() if own[0]}
    if facing:
        naive.shark, naive.heading, naive.score = shark, facing, score
    return naive
