"""Boards from lists and arrays."""

import numpy as np
import pytest

import gridgames as gg

STACKS = gg.StackBatch.random(100, 1, shape=(5, 7), pieces=8, blue=0.1)
SHARKS = gg.SharkBatch.random(100, 1)
BOARDS = {
    "stack": (gg.StackGame, STACKS, (STACKS.colors, STACKS.pieces)),
    "shark": (gg.SharkGame, SHARKS, (SHARKS.fish, SHARKS.directions)),
}


def unaligned(array):
    return np.frombuffer(b"\0" + array.astype(np.int64).tobytes(), np.int64, offset=1).reshape(
        array.shape
    )


FORMS = {
    "lists": lambda array: array.tolist(),
    "fortran": lambda array: np.asfortranarray(array, np.uint8),
    "transposed": lambda array: array.T.astype(np.int64, order="C").T,
    "strided": lambda array: np.repeat(array.astype(np.uint8), 2, axis=-1)[..., ::2],
    "backwards": lambda array: array[::-1].copy()[::-1],
    "unaligned": unaligned,
    **{
        dtype: lambda array, dtype=dtype: array.astype(dtype)
        for dtype in ("i1", "u1", "i2", ">i4", "i8", "u8", "f2", "f8", "O")
    },
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize("name", BOARDS)
def test_any_dtype_order_and_stride(name, form):
    game, batch, arrays = BOARDS[name]
    rebuilt = type(batch)(*map(form, arrays))
    assert rebuilt.to_text() == batch.to_text()
    assert np.array_equal(rebuilt.solve(), batch.solve())
    assert game(*(form(array[3]) for array in arrays)).state() == batch[3].state()


@pytest.mark.parametrize("value", [257, 65_537, 2**32 + 1, -255, 2**64 - 255, 1.5, np.nan, 10**30])
@pytest.mark.parametrize("which", [0, 1])
@pytest.mark.parametrize("name", BOARDS)
def test_values_are_checked_before_they_are_narrowed(name, which, value):
    game, batch, arrays = BOARDS[name]
    arrays = list(arrays)
    arrays[which] = arrays[which].astype(np.array(value).dtype)
    arrays[which][61, 1, 2] = value
    with pytest.raises(gg.BoardError, match=r"board 61|\[61, 1, 2\]") as caught:
        type(batch)(*arrays)
    assert str(value) in str(caught.value)
    with pytest.raises(gg.BoardError):
        game(*(array[61] for array in arrays))


def test_a_flaw_far_into_a_batch_names_its_board():
    batch = gg.StackBatch.random(20_000, 1)
    colors = batch.colors.copy()
    colors[17_001, 11, 3] = 3
    with pytest.raises(gg.BoardError, match=r"board 17001: cell \(11, 3\) has colour 3"):
        gg.StackBatch(colors, batch.pieces)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: gg.StackGame([[0, 0], [0]], [(0, 0, 1)]), "rows differ in length"),
        (lambda: gg.StackGame([0, 0], [(0, 0, 1)]), r"must have shape \(rows, cols\)"),
        (lambda: gg.StackGame([[0]], [(0, 0)]), r"must have shape \(pieces, 3\)"),
        (lambda: gg.StackGame([[0]], np.zeros((0, 3))), "number of pieces is 0"),
        (lambda: gg.StackGame([["0"]], [(0, 0, 1)]), "whole numbers"),
        (lambda: gg.StackGame([[None]], [(0, 0, 1)]), r"colors\[0, 0\] is None"),
        (lambda: gg.StackGame(np.ma.masked_all((1, 1)), [(0, 0, 1)]), "masked"),
        (lambda: gg.StackGame([[0, 0]], [(1, 0, 1)]), "piece 1 has row 1; rows count from 0 to 0"),
        (lambda: gg.StackGame([[0, 0]], [(0, 0, 1), (0, 0, 2)]), "pieces 1 and 2 start on one"),
        (lambda: gg.StackGame([[0]], [(0, 0, 1)], goal=1), "goal is 1; it must be from 2"),
        (lambda: gg.StackGame([[0]], [(0, 0, gg.SharkDirection.UP)]), "other game"),
        (lambda: gg.StackBatch([[[0]]], [[(0, 0, gg.SharkDirection.UP)]]), "other game"),
        (lambda: gg.StackBatch(STACKS.colors, STACKS.pieces[1:]), "100 boards, but pieces has 99"),
        (lambda: gg.StackBatch.random(1, 1, red=0.6, blue=0.6), "add up to at most 1"),
        (lambda: gg.StackBatch.random(1, 1, shape=(3, 3)), "pieces is 10; it must be from 1 to 9"),
        (lambda: gg.SharkGame([[1]], [[gg.StackDirection.UP]]), "other game"),
        (lambda: gg.SharkGame([[1, 1]], [[1, 1]]), r"cell \(0, 1\) has fish 1, as \(0, 0\)"),
        (lambda: gg.SharkGame([[1, 2]], [[1], [1]]), r"\(1, 2\), but directions \(2, 1\)"),
        (lambda: gg.SharkGame([[1]], [[1]], start=(0, 1)), r"start is \(0, 1\)"),
        (lambda: gg.SharkBatch(np.ones((1, 0, 3)), np.ones((1, 0, 3))), "1 to 64 cells"),
    ],
)
def test_a_refusal_names_the_cause(make, message):
    with pytest.raises(gg.BoardError, match=message):
        make()


def test_enums_are_taken():
    game = gg.StackGame([[gg.Color.RED]], [(0, 0, gg.StackDirection.UP)])
    assert game.state().pieces[0][2] is gg.StackDirection.UP
    assert game.state().colors[0][0] is gg.Color.RED


@pytest.mark.parametrize("name", BOARDS)
def test_a_batch_owns_its_boards(name):
    _, batch, arrays = BOARDS[name]
    given = [array.astype(np.uint8) for array in arrays]
    own = type(batch)(*given)
    for array, shown in zip(given, arrays, strict=True):
        array[:] = 0
        with pytest.raises(ValueError, match="read-only"):
            shown[0] = 0
    assert own.to_text() == batch.to_text()
    assert len(type(batch)(*(array[:0] for array in arrays)).solve()) == 0


def test_random_boards_follow_their_chances():
    stacks = gg.StackBatch.random(20_000, 1, shape=(4, 5), pieces=3, red=0.2, blue=0.1)
    sharks = gg.SharkBatch.random(50_000, 1, shape=(5, 5))
    last = stacks.pieces[:, -1]
    for values, chances in [
        (stacks.colors, [0.7, 0.2, 0.1]),
        (5 * last[:, 0] + last[:, 1], [1 / 20] * 20),
        (last[:, 2] - 1, [1 / 4] * 4),
        (sharks.fish[:, 0, 0] - 1, [1 / 25] * 25),
        (sharks.fish[:, 4, 4] - 1, [1 / 25] * 25),
        (sharks.directions - 1, [1 / 8] * 8),
    ]:
        assert np.bincount(values.ravel()) / values.size == pytest.approx(chances, rel=0.1)


@pytest.mark.parametrize("pieces", [0, -1, 17, 65_536, 2**64, -(10**50)])
def test_one_range_is_given_for_every_wrong_value(pieces):
    for make in (
        gg.StackGame.random,
        lambda seed, **kind: gg.sweep(gg.StackBatch, 1, seed, **kind),
    ):
        with pytest.raises(gg.BoardError, match=r"pieces is .*; it must be from 1 to 16$"):
            make(1, shape=(4, 4), pieces=pieces)
