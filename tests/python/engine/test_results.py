"""`cycle`, `hunts` and `values` of whole batches, against those of their games."""

import numpy as np
import pytest

import gridgames as gg


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("options", [{}, {"shape": (5, 20), "bottom_only": True}, {"goal": 11}])
def test_cycles_are_those_of_the_games(options, threads):
    batch = gg.StackBatch.random(600, 1, **options)
    start, period = batch.cycle(threads=threads)
    assert start.dtype == period.dtype == np.int64
    assert list(zip(start, period, strict=True)) == [game.cycle() or (-1, -1) for game in batch]


def corridors(count):
    primes = [n for n in range(2, 60) if all(n % d for d in range(2, n))]
    lengths = primes[:count] + [2] * (len(primes) - count)
    return [[0] * (n + 1) + [2] * (60 - n) for n in lengths], [(r, 1, 1) for r in range(17)]


def test_a_period_past_int64_names_the_first_such_board():
    games = [gg.StackGame(*corridors(count)) for count in (15, 3, 16, 17)]
    assert games[0].cycle()[1] < 2**63 <= games[2].cycle()[1]
    assert gg.StackBatch.concat(games[:2]).cycle()[1].tolist() == [games[0].cycle()[1], 60]
    with pytest.raises(OverflowError, match=r"^board 2: .* batch\[2\].cycle\(\)"):
        gg.StackBatch.concat(games * 20).cycle(threads=4)


@pytest.mark.parametrize(("shape", "count"), [((4, 4), 9000), ((2, 8), 9000), ((5, 6), 60)])
def test_hunts_and_values_are_those_of_the_games(shape, count):
    batch = gg.SharkBatch.random(count, 1, shape=shape, start=(1, 1))
    assert (batch.values() == -1).all()
    for _ in range(2):
        hunts, games = batch.hunts(threads=1), list(batch)
        threaded = batch.hunts(threads=3)
        for field in "answer", "bites", "path", "eaten":
            assert np.array_equal(getattr(threaded, field), getattr(hunts, field))
        assert [game.solve() for game in games] == [
            gg.SharkResult(answer, tuple(map(tuple, path[:bites])), tuple(eaten[:bites]))
            for answer, bites, path, eaten in zip(
                hunts.answer, hunts.bites, hunts.path.tolist(), hunts.eaten.tolist(), strict=True
            )
        ]
        assert hunts.eaten.shape == (count, hunts.bites.max())
        batch.step((batch.state().prey > 0).argmax(axis=1) + 1)
        values = batch.values(threads=1)
        assert np.array_equal(batch.values(threads=3), values)
        assert np.array_equal(values > 0, batch.state().prey > 0)
        assert [row[row > 0].tolist() for row in values] == [
            list(game.values().values()) for game in batch
        ]


def test_results_of_no_boards_and_of_finished_ones():
    assert [array.shape for array in gg.StackBatch.random(0, 1).cycle()] == [(0,), (0,)]
    sharks = gg.SharkBatch.random(3, 1, shape=(1, 1))
    sharks.step()
    assert (sharks.hunts().path.shape, sharks[:0].hunts().eaten.shape) == ((3, 0, 2), (0, 0))
    assert (sharks.values().tolist(), sharks[0].values()) == ([[-1]] * 3, {})


def test_progress_counts_each_board_once(capsys):
    gg.StackBatch.random(70, 1).cycle(progress=True)
    gg.SharkBatch.random(80, 1).hunts(progress=True)
    gg.SharkBatch.random(90, 1).values(progress=True)
    shown = capsys.readouterr().err
    assert all(f"{count}/{count}" in shown for count in (70, 80, 90))
