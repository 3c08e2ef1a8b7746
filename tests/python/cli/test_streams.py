"""What the commands do to the files and streams around them."""

import os
import subprocess
import sys
import time

import pytest
from boards import SHARK_TEXT

import gridgames as gg
from gridgames._base import outputs

COMMAND = [sys.executable, "-m", "gridgames"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")


@pytest.fixture
def board(tmp_path):
    path = tmp_path / "board.in"
    path.write_text(SHARK_TEXT)
    return path


@posix_only
def test_a_pause_in_non_blocking_input_is_not_its_end():
    source, sink = os.pipe()
    os.set_blocking(source, False)
    os.write(sink, SHARK_TEXT.encode() * 2)
    with subprocess.Popen([*COMMAND, "solve", "shark"], stdin=source, stdout=subprocess.PIPE) as it:
        time.sleep(1)
        os.write(sink, SHARK_TEXT.encode())
        os.close(sink)
        assert it.stdout.read() == b"96\n" * 3
    os.close(source)


@posix_only
def test_non_blocking_output_is_written_whole():
    source, sink = os.pipe()
    os.set_blocking(sink, False)
    command = [*COMMAND, "generate", "shark", "--count=1e4", "--seed=1"]
    with subprocess.Popen(command, stdout=sink), open(source) as output:
        os.close(sink)
        time.sleep(1)
        assert output.read() == gg.SharkBatch.random(10_000, 1).to_text()


def test_trace_keeps_its_input(board):
    for arguments in [board, "--html", board.parent / "." / board.name], ["--html", board]:
        with board.open() as stdin:
            command = [*COMMAND, "trace", "shark", *arguments]
            done = subprocess.run(command, stdin=stdin, capture_output=True, text=True)
        assert (done.returncode, "is the input" in done.stderr) == (2, True)
        assert board.read_text() == SHARK_TEXT


@pytest.mark.parametrize("name", ["-", "log", "/dev/stdout", "/dev/fd/1"])
@pytest.mark.parametrize(
    "arguments",
    ["trace shark board.in --html", "sweep shark --count 99 --seed 1 --keep 1-136 --save"],
)
def test_a_stream_is_appended_to(board, arguments, name):
    if name.startswith("/") and sys.platform == "win32":
        pytest.skip("needs /dev")
    log = board.with_name("log")
    log.write_text("earlier\n")
    with log.open("a") as stdout:
        subprocess.run(
            [*COMMAND, *arguments.split(), name], stdout=stdout, cwd=log.parent, check=True
        )
    assert log.read_bytes().startswith(b"earlier")
    assert (log.stat().st_size > 5000, sorted(os.listdir(log.parent))) == (
        True,
        ["board.in", "log"],
    )


@posix_only
def test_a_new_file_gets_the_usual_permissions_and_an_old_one_keeps_its_own(board):
    new, replay = board.with_name("new.html"), gg.SharkGame.parse(SHARK_TEXT).replay()
    replay.save(new)
    assert new.stat().st_mode == board.stat().st_mode
    new.chmod(0o640)
    replay.save(new)
    assert new.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ("trace shark board.in --html", "other.in"),
        ("trace shark board.in --gif", "game.html"),
        ("sweep shark --count 9 --seed 1 --keep 1-136 --save", "run.json"),
        ("sweep shark --count 9 --seed 1 --keep 1-136 --save", "notes"),
    ],
)
def test_an_output_replaces_no_file_of_another_kind(cli, board, arguments, name):
    board.with_name(name).write_text("mine")
    done = cli(*arguments.split(), name, cwd=board.parent)
    assert (done.returncode, "another kind" in done.stderr) == (2, True)
    assert board.with_name(name).read_text() == "mine"


@pytest.mark.parametrize("option", ["--html", "--gif"])
def test_a_new_output_is_refused_the_suffix_of_another_format(cli, board, option):
    done = cli("trace", "shark", board, option, board.with_name("a.svg"))
    assert (done.returncode, os.listdir(board.parent)) == (2, [board.name])


@pytest.mark.parametrize("spelling", ["missing/../page.html", "page.html/"])
def test_no_spelling_of_the_input_is_replaced(cli, tmp_path, spelling):
    (tmp_path / "page.html").write_text(SHARK_TEXT)
    done = cli("trace", "shark", "page.html", "--html", spelling, cwd=tmp_path)
    assert (done.returncode, (tmp_path / "page.html").read_text()) == (2, SHARK_TEXT)


def test_files_without_inode_numbers_are_told_apart_by_their_paths(board, monkeypatch):
    (other := board.with_name("other.in")).touch()
    stat = os.stat
    monkeypatch.setattr(
        os, "stat", lambda *given, **how: os.stat_result((stat(*given, **how)[0], *[0] * 9))
    )
    assert [outputs.is_same_file(board, it) for it in (board, other, 1)] == [True, False, False]


def test_a_read_only_file_is_left_as_it_is(tmp_path):
    (page := tmp_path / "game.html").write_text("mine")
    page.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        gg.SharkGame.random(1).replay().save(page)
    assert (page.read_text(), os.listdir(tmp_path)) == ("mine", [page.name])


@posix_only
def test_a_link_leads_to_no_file_of_another_kind_and_a_file_keeps_its_group(board):
    replay, page = gg.SharkGame.random(1).replay(), board.with_name("game.html")
    page.symlink_to(board)
    with pytest.raises(ValueError, match="another kind"):
        replay.save(page)
    page.unlink()
    page.touch()
    group = 12345 if os.geteuid() == 0 else os.getgroups()[-1]
    os.chown(page, -1, group)
    replay.save(page)
    assert (page.stat().st_gid, page.stat().st_size > 0) == (group, True)


@posix_only
def test_a_failed_export_names_the_file_leaves_nothing_and_can_be_repeated(cli, tmp_path):
    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))

    arguments = "check", "stack", "--export", tmp_path
    failed = cli(*arguments, preexec_fn=cap)
    assert (failed.returncode, ".in: File too large" in failed.stderr) == (2, True)
    assert (os.listdir(tmp_path), cli(*arguments).returncode) == ([], 0)


@posix_only
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("errors", ["2>&-", "2>/dev/full"])
@pytest.mark.parametrize("arguments", ["solve shark missing.in", "solve chess", "chess"])
def test_lost_messages_change_neither_the_output_nor_the_status(arguments, errors):
    command = ["sh", "-c", f'"$@" {arguments} {errors}', "sh", *COMMAND]
    done = subprocess.run(command, stdout=subprocess.PIPE)
    assert (done.returncode, done.stdout) == (2, b"")


@posix_only
def test_a_files_name_cannot_steer_the_terminal(cli, tmp_path):
    path = tmp_path / "a\x1b[2J\r\n.in"
    missing = cli("solve", "shark", path)
    path.write_text("no board")
    checkpoint = cli("sweep", "shark", "--count=1", "--seed=1", "--checkpoint", path)
    for done in missing, cli("solve", "shark", path), checkpoint:
        assert "a\\x1b[2J\\r\\n.in" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
def test_a_long_trace_needs_no_more_memory():
    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (45 << 20, 45 << 20))

    # Pieces pace corridors of many lengths, so the first repeat is far off.
    lengths = 7, 11, 13, 17, 19, 23
    colors = [[0] * (length + 1) + [2] * (23 - length) for length in lengths]
    text = gg.StackGame(colors, [(row, 0, 1) for row in range(6)]).to_text()
    command = [*COMMAND, "trace", "stack", "--max-turns", "500000"]
    done = subprocess.run(command, input=text.encode(), stdout=subprocess.DEVNULL, preexec_fn=cap)
    assert done.returncode == 0
