"""The best hunt as plain text. People diff against this format, so it never changes."""

from collections.abc import Iterator

from ..._shark.game import SharkGame


def lines(start: SharkGame, max_nodes: int | None) -> Iterator[str]:
    game = start.copy()
    best = game.solve(max_nodes)
    for step, cell in enumerate(best.path, 1):
        yield from (f"step {step} {line}" for line in _step(game, cell))
    yield f"answer {best.answer}"


def _step(game: SharkGame, cell: tuple[int, int]) -> Iterator[str]:
    move, state = game.step(cell), game.state()
    place = "at {} {} facing {:d}".format(*cell, state.shark_direction)
    yield f"shark eats {move.fish} {place} score {state.score}"
    for swim in move.swims:
        way = "from {} {} to {} {}".format(*swim.source, *swim.target)
        yield f"fish {swim.fish} {way} facing {swim.direction}"
    for row, numbers in enumerate(state.fish):
        names = ("S" if (row, col) == cell else str(fish) for col, fish in enumerate(numbers))
        yield f"row {row} holds {' '.join(names)}"
