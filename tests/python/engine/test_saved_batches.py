"""Batches in `.npz` files. Those in `tests/fixtures` must open in every later release."""

import io
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import pytest

import gridgames as gg

FIXTURES = Path(__file__).parents[2] / "fixtures"


def stacks():
    """Its boards start, and stand, between turns, within one, and at their finish."""
    batch = gg.StackBatch.random(12, 9, shape=(3, 4), pieces=7, goal=3, bottom_only=True)
    batch.step()
    batch = batch.replace()
    going = np.flatnonzero(~batch.state().done)[:2]
    batch[going] = batch[going].replace(next_piece=3)
    batch.step(turns=2)
    batch.reset(going[:1])
    return batch


def sharks():
    """Its boards start, and stand, before and after their first bite."""
    batch = gg.SharkBatch.random(8, 9, shape=(3, 5), start=(1, 2))
    batch.step()
    batch[:3] = batch[:3].replace()
    batch.step(batch.state().prey.argmax(axis=1) + 1)
    batch.reset([0, 7])
    return batch


SAMPLES = {"stack": stacks(), "shark": sharks()}


@pytest.fixture(params=SAMPLES)
def name(request):
    return request.param


@pytest.fixture
def file(tmp_path):
    return tmp_path / "batch.npz"


def trail(game):
    """Its states, back to its start."""
    try:
        state = game.state(), repr(game)
        game.undo()
    except gg.MoveError:
        return [state]
    return [state, *trail(game)]


def essence(batch):
    return repr(batch), batch.state(), batch.solve().tolist(), list(map(trail, batch))


def test_a_batch_comes_back_with_its_rules_starts_and_positions(name, file):
    sample = SAMPLES[name]
    unmoved = type(sample).random(5, 1)
    for batch in sample, sample[:0], sample.replace(), unmoved:
        batch.save(file, label=batch.solve())
        assert essence(type(batch).load(str(file))) == essence(batch)
    assert type(unmoved).load(file).to_text() == unmoved.to_text()


def test_files_of_every_version_open(name):
    loaded = type(SAMPLES[name]).load(FIXTURES / f"version-1.{name}-batch.npz")
    assert essence(loaded) == essence(SAMPLES[name])


def test_numpy_reads_it_and_the_names_are_the_constructors(name, file):
    batch, start = SAMPLES[name], SAMPLES[name].copy()
    start.reset()
    batch.save(file, file=[1.5], allow_pickle=["a", "b"])
    with np.load(file) as stored:
        arrays = dict(stored)
    assert [arrays[it].tolist() for it in ("version", "file", "allow_pickle")] == [
        1,
        [1.5],
        ["a", "b"],
    ]
    rules = {it: arrays[it] for it in ("goal", "bottom_only", "start") if it in arrays}
    names = [it.removeprefix("initial_") for it in arrays if it.startswith("initial_")]
    for prefix, expected in ("", batch), ("initial_", start):
        made = type(batch)(**{it: arrays[prefix + it] for it in names}, **rules)
        assert made.state() == expected.state()
        assert np.array_equal(made.solve(), expected.solve())


def rewritten(file, name, **changes):
    """A sample's file, compressed by numpy, with some arrays changed or, by `None`, left out."""
    SAMPLES[name].save(file)
    with np.load(file) as stored:
        arrays = dict(stored)
    for key, change in changes.items():
        arrays[key] = change(arrays[key]) if callable(change) else change
    np.savez_compressed(file, **{key: it for key, it in arrays.items() if it is not None})
    return file


def test_arrays_of_any_dtype_and_order_load(file):
    changes = {"fish": lambda it: np.asfortranarray(it, ">f4"), "path": lambda it: it.astype(int)}
    assert essence(gg.SharkBatch.load(rewritten(file, "shark", **changes))) == essence(sharks())


@pytest.mark.parametrize(
    ("game", "changes", "message"),
    [
        ("stack", {"version": 2}, "version 2.*later release"),
        ("stack", {"format": None}, "no array format"),
        ("stack", {"heights": None}, "no array heights"),
        ("stack", {"goal": 1}, "goal is 1"),
        ("stack", {"goal": np.zeros(10**4)}, "goal must be one"),
        ("stack", {"bottom_only": 7}, "bottom_only is 7"),
        ("stack", {"colors": lambda it: it + 256.0}, "board 0: cell .* has colour 25"),
        ("stack", {"colors": lambda it: it.astype(object)}, "colors is damaged"),
        ("stack", {"colors": lambda it: it.astype(str)}, "must be numbers"),
        ("stack", {"colors": lambda it: it[0]}, "colors has shape"),
        ("stack", {"colors": np.zeros_like}, "does not follow from its start"),
        ("stack", {"turn": lambda it: it[:1]}, r"turn has shape \(1,\); it must be \(12\)"),
        ("stack", {"initial_turn": lambda it: it + 99}, "does not follow from its start"),
        ("stack", {"initial_heights": lambda it: it + 1}, "among its starts, board 0: .*floats"),
        ("shark", {"start": (3, 0)}, "start is"),
        ("shark", {"fish": np.ones_like}, "board 0: cell"),
        ("shark", {"score": np.zeros_like}, "does not follow from its start"),
        ("shark", {"path": lambda it: it + np.int16([256] * 15)}, "not on the board"),
        ("shark", {"path": np.zeros_like}, "damaged"),
        ("shark", {"path": lambda it: it[:, :3]}, "path has shape"),
    ],
)
def test_every_value_is_checked(file, game, changes, message):
    with pytest.raises(gg.BoardError, match=f"batch.npz cannot be loaded .*{message}"):
        type(SAMPLES[game]).load(rewritten(file, game, **changes))


def test_the_other_games_file_and_a_missing_one(file):
    with pytest.raises(FileNotFoundError):
        gg.SharkBatch.load(file)
    SAMPLES["stack"].save(file)
    with pytest.raises(gg.BoardError, match=r"as a SharkBatch: .* 'gridgames stack batch'"):
        gg.SharkBatch.load(file)


def test_damage_is_refused_unless_it_changes_nothing(name, file):
    batch, refused = SAMPLES[name], 0
    batch.save(file)
    whole = file.read_bytes()
    places = range(0, len(whole), 67)
    for at in places:
        file.write_bytes(whole[:at])
        with pytest.raises(gg.BoardError):
            type(batch).load(file)
        file.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        try:
            assert essence(type(batch).load(file)) == essence(batch)
        except gg.BoardError:
            refused += 1
    assert refused > len(places) / 2


def claims_more_boards(file, also_in_the_zip):
    SAMPLES["shark"].save(file)
    with np.load(file) as stored:
        arrays = dict(stored)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for key, array in arrays.items():
            member, header = io.BytesIO(), np.lib.format.header_data_from_array_1_0(array)
            scale = 10**8 if array.shape[:1] == (8,) else 1
            header["shape"] = (*(scale * it for it in array.shape[:1]), *array.shape[1:])
            np.lib.format.write_array_header_1_0(member, header)
            archive.writestr(f"{key}.npy", member.getvalue() + array.tobytes())
            if also_in_the_zip:
                archive.getinfo(f"{key}.npy").file_size += (scale - 1) * array.nbytes
    return file


def huge_seas(file):
    names = "fish", "directions", "initial_fish", "initial_directions"
    arrays = dict.fromkeys(names, np.zeros((8, 500, 500), np.int8))
    return rewritten(file, "shark", **arrays, path=np.zeros((8, 250_000), np.int8))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda file: claims_more_boards(file, False), "does not hold its shape"),
        (lambda file: claims_more_boards(file, True), "does not hold its shape"),
        (lambda file: rewritten(file, "shark", score=np.zeros(10**6)), "score has shape"),
        (huge_seas, "1 to 64 cells"),
    ],
)
def test_a_huge_size_is_refused_before_memory_is_taken(file, make, message):
    make(file)
    tracemalloc.start()
    try:
        with pytest.raises(gg.BoardError, match=message):
            gg.SharkBatch.load(file)
        assert tracemalloc.get_traced_memory()[1] < 10**6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ({"score": [1]}, "its own array score"),
        ({"initial_fish": [1]}, "its own array initial_fish"),
        ({"../a": [1]}, "is named '../a'"),
        ({"notes": [{}]}, "notes holds objects"),
        ({"notes": np.ma.masked_all(2)}, "masked"),
        ({"notes": [[1], []]}, "rows differ"),
    ],
)
def test_a_save_that_is_refused_leaves_the_old_file(file, extra, message):
    file.write_bytes(b"old")
    with pytest.raises(ValueError, match=message):
        SAMPLES["shark"].save(file, **extra)
    assert (file.read_bytes(), list(file.parent.iterdir())) == (b"old", [file])


def test_it_replaces_no_other_kind_of_file(tmp_path):
    (source := tmp_path / "main.py").write_text("mine")
    for path in source, tmp_path / "new.npy":
        with pytest.raises(ValueError, match=r"use \.npz"):
            SAMPLES["stack"].save(path)
    assert (source.read_text(), list(tmp_path.iterdir())) == ("mine", [source])
