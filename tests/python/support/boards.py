"""Boards for the tests."""

from pathlib import Path

from hypothesis import strategies as st

from gridgames._check.problem import Problem

CASES = Path(__file__).parents[2] / "cases"
PROBLEMS = {name: Problem(name) for name in ("stack", "stack-bottom-only", "shark")}

STACK_TEXT = "4 4\n0 0 1 1\n1 0 0 1\n0 1 0 2\n1 2 1 1\n2 3 4\n3 3 1\n4 1 4\n3 4 3\n"
SHARK_TEXT = "1 5 14 1 16 6 4 7\n13 3 3 3 11 5 5 2\n6 6 2 5 9 1 7 6\n8 2 10 5 15 6 12 5\n"


def _rows(cells, cols):
    return [list(cells[start : start + cols]) for start in range(0, len(cells), cols)]


@st.composite
def stack_boards(draw, side=5):
    rows, cols = draw(st.integers(1, side)), draw(st.integers(1, side))
    area = rows * cols
    colors = draw(st.lists(st.sampled_from([0, 0, 1, 1, 2]), min_size=area, max_size=area))
    cells = draw(st.permutations(range(area)))[: draw(st.integers(1, min(area, 12)))]
    return _rows(colors, cols), [(*divmod(cell, cols), draw(st.integers(1, 4))) for cell in cells]


@st.composite
def shark_boards(draw, side=4):
    rows, cols = draw(st.integers(1, side)), draw(st.integers(1, side))
    area = rows * cols
    directions = draw(st.lists(st.integers(1, 8), min_size=area, max_size=area))
    return _rows(draw(st.permutations(range(1, area + 1))), cols), _rows(directions, cols)
