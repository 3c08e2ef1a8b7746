"""Pickles, checkpoints and seeds. Those in `tests/fixtures` must open in every later release."""

import copy
import hashlib
import pickle
import shutil
from pathlib import Path

import pytest
from boards import shark_boards, stack_boards
from hypothesis import given
from hypothesis import strategies as st

import gridgames as gg

FIXTURES = Path(__file__).parents[2] / "fixtures"


def raised(call):
    with pytest.raises((ValueError, RuntimeError)) as caught:
        call()
    return caught.value


def samples():
    """One object of every public class."""
    stack = gg.StackGame.random(9, shape=(4, 5), pieces=7, blue=0.1, goal=5, bottom_only=True)
    shark = gg.SharkGame.random(1, shape=(3, 4), start=(1, 1))
    stacks = gg.StackBatch.random(5, 9, shape=(3, 4), pieces=5, goal=3)
    sharks = gg.SharkBatch.random(5, 9, shape=(6, 6), start=(2, 2))
    stacks.step()
    sharks.step()
    sharks.step(sharks.state().prey.argmax(axis=1) + 1)
    moves, move, bite = stack.step(), stack.step_piece(), shark.step()
    return [
        *(moves, move, bite, bite.swims[0]),
        *(each for it in (stack, shark) for each in (it, it.state(), it.solve())),
        *(each for it in (stacks, sharks) for each in (it, it.state())),
        *(sharks.hunts(), stacks.tally()),
        gg.sweep(gg.StackBatch, 100, 1, max_turns=None),
        gg.check(gg.SharkGame, lambda text: 1, cases=5),
        gg.check(gg.SharkGame, lambda text: gg.SharkGame.parse(text).fish[0, 0]).difference,
        gg.mistakes(gg.StackGame)[0],
        gg.SharkGame([[1, 2]], [[7, 1]]).replay(),
        *(gg.Color.RED, gg.StackDirection.UP, gg.SharkDirection.UP),
        *(gg.Outcome.NEVER, gg.Verdict.CRASH),
        raised(lambda: gg.StackGame([[3]], [(0, 0, 1)])),
        raised(lambda: gg.StackGame.parse("\n\n4 x")),
        raised(lambda: shark.step((9, 9))),
        raised(lambda: shark.solve(max_nodes=0)),
    ]


SAMPLES = {type(sample).__name__: sample for sample in samples()}


def from_positions():
    """What version 1 could not hold."""
    stack = gg.StackGame([[0, 1, 0, 2]], [(0, 0, 1), (0, 0, 2), (0, 2, 1)], [1, 0, 0], 2, goal=5)
    shark = gg.SharkGame([[0, 2, 6], [0, 4, 5]], [[0, 1, 3], [0, 7, 2]], (0, 0), 7, 1)
    stacks = gg.StackBatch.concat([stack, stack])
    sharks = gg.SharkBatch.concat([shark, shark, gg.SharkGame.random(1, shape=(2, 3))])
    stack.step_piece()
    shark.step()
    stacks[1], sharks[1] = stack, shark
    return [
        stack,
        shark,
        stacks,
        sharks,
        stacks.state(),
        gg.sweep(gg.SharkBatch, 500, 1, keep=range(50, 60)),
    ]


def essence(value):
    """All that a user can tell an object by."""
    if isinstance(value, gg.StackGame | gg.SharkGame):
        earlier = value.copy()
        earlier.undo()
        return starts(value), value.state(), value.solve(), earlier.state(), repr(value)
    if isinstance(value, gg.StackBatch | gg.SharkBatch):
        return starts(value), value.state(), value.solve().tolist()
    if isinstance(value, Exception):
        return type(value), value.args, vars(value)
    return value


def starts(value):
    at_start = value.copy()
    at_start.reset()
    return at_start.state(), value.colors.tolist() if hasattr(value, "colors") else None


def test_the_samples_cover_every_public_class():
    assert set(SAMPLES) == {name for name in gg.__all__ if isinstance(getattr(gg, name), type)}


@pytest.mark.parametrize("name", SAMPLES)
def test_everything_survives_pickle_and_copy(name):
    sample = SAMPLES[name]
    pickles = [pickle.dumps(sample, protocol) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    for twin in [*map(pickle.loads, pickles), copy.copy(sample), copy.deepcopy(sample)]:
        assert (type(twin), essence(twin)) == (type(sample), essence(sample))
    assert len(repr(sample)) < 200
    assert " at 0x" not in repr(sample)


@given(stack_boards(), shark_boards(), st.integers(0, 30))
def test_a_round_trip_changes_no_position(stack_board, shark_board, steps):
    stack, shark = gg.StackGame(*stack_board), gg.SharkGame(*shark_board)
    for game, step in (stack, stack.step_piece), (shark, shark.step):
        step()
        for _ in range(steps):
            if not game.done:
                step()
        assert essence(pickle.loads(pickle.dumps(game))) == essence(game)


@pytest.mark.parametrize("name", ["StackGame", "SharkGame", "StackBatch", "SharkState", "Summary"])
def test_any_damage_to_a_pickle_is_refused(name):
    _, (sealed,) = SAMPLES[name].__reduce__()
    whole = pickle.dumps(SAMPLES[name])
    start = whole.index(sealed)
    for at in range(start, start + len(sealed)):
        for bit in (1, 2, 128):
            with pytest.raises(gg.BoardError, match="damaged"):
                pickle.loads(whole[:at] + bytes([whole[at] ^ bit]) + whole[at + 1 :])


def test_a_pickle_from_a_later_release_says_so():
    unseal, (sealed,) = SAMPLES["StackGame"].__reduce__()
    with pytest.raises(gg.BoardError, match=r"version 5.*later release"):
        unseal(b"\5" + sealed[1:])


@pytest.mark.parametrize(("version", "count"), [(1, 26), (2, 27), (3, 28), (4, 28)])
def test_pickles_of_every_version_open(tmp_path, version, count):
    stored = pickle.loads((FIXTURES / f"version-{version}.pickle").read_bytes())
    assert len(stored) == count
    # What follows the package's wording, pictures or choice of boards may differ today.
    report, replay = stored.pop("Report"), stored.pop("Replay")
    assert (report.got, report.expected) == (1, report.game.solve().answer)
    replay.save(tmp_path / "replay.html")
    assert (tmp_path / "replay.html").stat().st_size > 1000
    assert stored.pop("ParseError").line == 3
    assert stored.pop("SearchLimitError").best == SAMPLES["SearchLimitError"].best
    for name, value in stored.items():
        assert type(value) is getattr(gg, name)
        assert isinstance(value, Exception) or essence(value) == essence(SAMPLES[name])


def test_a_stored_report_keeps_its_mistakes():
    report = pickle.loads((FIXTURES / "version-3.report.pickle").read_bytes())
    assert [mistake.name for mistake in report.mistakes] == ["no-second-bite"]
    assert report.game.answer_with(*report.mistakes) == report.got
    assert "Only the last line was judged" in str(report)
    assert str(report.difference) in str(report)


def test_older_arrays_open_as_signed_and_older_states_keep_their_start():
    stored = pickle.loads((FIXTURES / "version-3.pickle").read_bytes())
    assert stored["SharkBatchState"].prey.dtype == stored["SharkBatchResult"].eaten.dtype == "int8"
    state, game, _ = pickle.loads((FIXTURES / "version-3.changed-defaults.pickle").read_bytes())
    assert gg.SharkGame.from_state(state).start == (1, 2)
    game.undo()
    assert (game.turn, game.state().next_piece) == (600, 2)


def test_an_older_sweep_with_a_tiny_share_keeps_its_boards(tmp_path):
    *_, sweeps = pickle.loads((FIXTURES / "version-3.changed-defaults.pickle").read_bytes())
    for summary, digest, checkpoint in sweeps:
        boards = summary.batch(range(summary.count)).to_text()
        assert hashlib.sha256(boards.encode()).hexdigest() == digest
        (file := tmp_path / "sweep.json").write_bytes(checkpoint)
        options = summary.to_dict()["options"]
        assert gg.sweep(gg.StackBatch, summary.count, 1, checkpoint=file, **options) == summary


def from_late_starts():
    """What version 3 could not hold."""
    batch = gg.StackBatch.random(6, 9, shape=(3, 4), pieces=5, goal=3)
    batch.step(turns=2)
    batch = batch.replace()
    batch.step()
    return [batch, batch[int(batch.state().turn.argmax())], batch.tally()]


def test_pickles_of_late_starts_open():
    stored = pickle.loads((FIXTURES / "version-4.late-starts.pickle").read_bytes())
    assert list(map(essence, stored)) == list(map(essence, from_late_starts()))


def test_pickles_of_positions_open():
    stored = pickle.loads((FIXTURES / "version-2.positions.pickle").read_bytes())
    assert list(map(essence, stored)) == list(map(essence, from_positions()))


@pytest.mark.parametrize(("version", "keep"), [(1, None), (2, range(100, 200))])
def test_a_checkpoint_of_every_version_goes_on(tmp_path, version, keep):
    file = shutil.copy(FIXTURES / f"version-{version}.checkpoint.json", tmp_path)
    options = {"first": 7, "blue": 0.1, "max_turns": None, "keep": keep}
    resumed = gg.sweep(gg.StackBatch, 3000, 5, checkpoint=file, **options)
    assert resumed == gg.sweep(gg.StackBatch, 3000, 5, **options)


def seeded_batches():
    return [
        gg.StackBatch.random(500, 1),
        gg.StackBatch.random(500, 2**64 - 1, 2**62, shape=(3, 7), pieces=21, red=0.05, blue=0.6),
        gg.SharkBatch.random(500, 1),
        gg.SharkBatch.random(500, 2**64 - 1, 2**62, shape=(7, 9)),
    ]


def seeded_text():
    return "".join(
        f"{batch[:2].to_text()}"
        f"# SHA-256 of all: {hashlib.sha256(batch.to_text().encode()).hexdigest()}\n"
        for batch in seeded_batches()
    )


def test_seeds_give_the_boards_they_always_did():
    assert seeded_text() == (FIXTURES / "seeded-boards.txt").read_text()
