"""How `check` runs a program or a function, and the verdict on each way to misbehave."""

import io
import itertools
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
import types

import numpy as np
import pytest

import gridgames as gg
from gridgames import Verdict
from gridgames._check.running import attempt as attempts
from gridgames._check.running.attempt import MAX_KEPT
from gridgames._check.running.function import Function
from gridgames._check.running.output import Drained
from gridgames._check.running.program import Program

PATIENT = 60

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a POSIX shell")


def run_command(command, timeout, text, last_line=False):
    return Program(command, timeout=timeout, last_line=last_line).run(text, threading.Event())


def call_function(function, timeout, text):
    return Function(function, timeout=timeout).run(text, threading.Event())


def run_python(code, timeout=PATIENT, text="7\n", last_line=False):
    prelude = "import os, sys; write = sys.stdout.buffer.write\n"
    return run_command([sys.executable, "-c", prelude + code], timeout, text, last_line)


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("print(input())", Verdict.PASSED),
        ("write(b'7')", Verdict.PASSED),
        ("write(b' 7 \\r\\n\\r\\n')", Verdict.PASSED),
        ("print(7); sys.stderr.write('chatter' * 10**6)", Verdict.PASSED),
        ("print(8)", Verdict.WRONG_ANSWER),
        ("print('07')", Verdict.WRONG_ANSWER),
        ("print(7.0)", Verdict.WRONG_ANSWER),
        ("print('7' * 9000)", Verdict.WRONG_ANSWER),
        ("write(b'7\\xff')", Verdict.WRONG_ANSWER),
        ("write('\\uff17'.encode())", Verdict.WRONG_ANSWER),
        ("write('7'.encode('utf-16'))", Verdict.WRONG_ANSWER),
        ("write('7'.encode('utf-8-sig'))", Verdict.WRONG_ANSWER),
        ("write(os.read(0, os.fstat(0).st_size))", Verdict.PASSED),
        ("pass", Verdict.NO_OUTPUT),
        ("print()", Verdict.NO_OUTPUT),
        ("print(7); print(7)", Verdict.EXTRA_OUTPUT),
        ("print('answer:', 7)", Verdict.EXTRA_OUTPUT),
        ("print(7); sys.exit(3)", Verdict.CRASH),
    ],
)
def test_verdict_on_a_program(code, verdict):
    assert run_python(code).verdict(7) is verdict


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("print('board', 3); print(7)", Verdict.PASSED),
        ("write(b'3\\r\\n7\\r\\n\\r\\n')", Verdict.PASSED),
        ("print('debug\\n' * 10**6); print(7)", Verdict.PASSED),
        ("print(7); print(8)", Verdict.WRONG_ANSWER),
        ("print(1); print('answer:', 7)", Verdict.EXTRA_OUTPUT),
        ("print('junk', ' ' * 70_000, 7)", Verdict.EXTRA_OUTPUT),
        ("print('debug\\n' * 10**6); print(7); sys.exit(3)", Verdict.CRASH),
    ],
)
def test_verdict_on_the_last_line(code, verdict):
    assert run_python(code, last_line=True).verdict(7) is verdict


def test_messages_in_cp949_are_readable():
    attempt = run_python("sys.stderr.buffer.write('파일을 찾을 수 없습니다'.encode('cp949'))")
    assert attempt.stderr == "파일을 찾을 수 없습니다"


@pytest.mark.parametrize("encoding", ["utf-8", "cp949"])
@pytest.mark.parametrize("end", ["", "!"])
def test_a_cut_inside_a_character_spoils_no_other(encoding, end):
    printed = ("파일을찾을수없습니다 " * 9000 + end).encode(encoding)
    assert set(Drained(io.BytesIO(printed)).text()) == set("파일을찾을수없습니다 " + end)


def test_a_cut_in_a_long_word_keeps_the_word():
    assert Drained(io.BytesIO("가".encode() * MAX_KEPT)).text() == "가" * (MAX_KEPT // 3)


def test_a_command_keeps_the_users_variables_but_gets_no_colours(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("MINE", "7")
    assert run_python("print(os.getenv('FORCE_COLOR', os.getenv('MINE')))").answer == 7


def test_a_python_command_can_print_korean_in_any_locale(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("PYTHONUTF8", "0")
    assert run_python(r"print('\ub2f5'); print(7)", last_line=True).answer == 7


def test_one_slow_start_convicts_nobody():
    first = iter([True])

    def slow_once(text):
        while next(first, False):
            for _ in itertools.count():
                pass
        return gg.SharkGame.parse(text).solve().answer

    assert gg.check(gg.SharkGame, slow_once, timeout=1, cases=3)


def test_time_in_which_the_checker_was_stopped_does_not_count(monkeypatch):
    class EndsOnThirdWait:
        ends = iter([False, False, True])

        def wait(self, seconds):
            return next(self.ends)

    hours = itertools.count(step=3600)
    monkeypatch.setattr(attempts, "time", types.SimpleNamespace(monotonic=lambda: next(hours)))
    assert attempts.ends_in_time(EndsOnThirdWait(), 2)


def test_a_program_need_not_read_its_input():
    assert run_python("print(7)", text="0 " * 10**6).verdict(7) is Verdict.PASSED


def test_endless_output_ends_the_run_and_is_not_kept():
    attempt = run_python("while True: write(b'7' * 4096)")
    assert attempt.verdict(7) is Verdict.EXTRA_OUTPUT
    assert len(attempt.output) == MAX_KEPT


def test_a_crash_keeps_the_end_of_standard_error():
    attempt = run_python("sys.stderr.write('x' * 10**6); [][0]")
    assert attempt.cause == "exit status 1"
    assert attempt.stderr.rstrip().endswith("IndexError: list index out of range")
    assert len(attempt.stderr) == MAX_KEPT


@posix
def test_a_signal_is_named():
    attempt = run_python("os.kill(os.getpid(), 9)")
    assert attempt.verdict(7) is Verdict.CRASH
    assert attempt.cause.startswith("signal 9, Killed")


@pytest.mark.parametrize("start", ["pass", "print(7, flush=True)", "os.close(1); os.close(2)"])
def test_a_program_that_never_ends_times_out(start):
    attempt = run_python(f"{start}\nwhile True: pass", timeout=0.2)
    assert attempt.verdict(7) is Verdict.TIMEOUT


def test_no_shell_reads_the_arguments():
    argument = "$HOME;*|`true`"
    command = [sys.executable, "-c", "import sys; print(sys.argv[1])", argument]
    assert run_command(command, PATIENT, "").output.strip() == argument


@pytest.fixture
def fifo(tmp_path):
    os.mkfifo(tmp_path / "fifo")
    return tmp_path / "fifo"


def with_a_child(fifo, then):
    """A program whose child writes to `fifo` unless it is killed. Reading ends when both have."""
    return ["sh", "-c", f'exec 3>"$0"; (sleep {PATIENT}; echo survived >&3) & {then}', str(fifo)]


@posix
@pytest.mark.parametrize(
    ("then", "timeout", "verdict"),
    [("wait", 1, Verdict.TIMEOUT), ("echo 7", PATIENT, Verdict.PASSED)],
)
def test_no_child_outlives_a_run(fifo, then, timeout, verdict):
    with open(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK), "rb") as heard:
        assert run_command(with_a_child(fifo, then), timeout, "").verdict(7) is verdict
        os.set_blocking(heard.fileno(), True)
        assert heard.read() == b""


@posix
@pytest.mark.parametrize(
    "how", ["preexec_fn=os.setpgrp, env={}", "start_new_session=True"], ids=["group", "session"]
)
def test_no_child_outlives_a_run_by_leaving_its_group(fifo, how):
    child = ["/bin/sh", "-c", f"echo started >&2; sleep {PATIENT}; echo survived"]
    streams = f"stdout=open({str(fifo)!r}, 'w'), stderr=subprocess.PIPE"
    code = f"import subprocess; subprocess.Popen({child}, {streams}, {how}).stderr.readline()"
    with open(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK), "rb") as heard:
        assert run_python(code).verdict(7) is Verdict.NO_OUTPUT
        os.set_blocking(heard.fileno(), True)
        assert heard.read() == b""


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_no_child_outlives_an_interrupted_check(fifo, name):
    stop = getattr(signal, name)
    check = [sys.executable, "-m", "gridgames", "check", "shark", "--timeout", "600", "--"]
    solution = with_a_child(fifo, "echo started >&3; wait")
    with (
        subprocess.Popen(
            check + solution,
            cwd=fifo.parent,
            preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
        ) as process,
        open(fifo, "rb") as heard,
    ):
        assert heard.readline() == b"started\n"
        process.send_signal(stop)
        assert heard.read() == b""
    assert process.returncode == (130 if name in ("SIGINT", "SIGTERM") else -stop)


@posix
def test_no_program_outlives_a_ctrl_c_that_comes_while_it_starts(monkeypatch):
    started, start = [], subprocess.Popen

    def start_and_interrupt(*arguments, **options):
        started.append(start(*arguments, **options))
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        return started[0]

    monkeypatch.setattr(subprocess, "Popen", start_and_interrupt)
    with pytest.raises(KeyboardInterrupt):
        gg.check(gg.SharkGame, ["sleep", str(PATIENT)], timeout=PATIENT)
    assert started[0].wait(PATIENT / 2) == -signal.SIGKILL


def test_ctrl_c_while_tidying_up_leaves_no_file_and_is_not_lost(tmp_path, monkeypatch):
    def interrupt_and_remove(*arguments, remove=shutil.rmtree, **options):
        signal.raise_signal(signal.SIGINT)
        remove(*arguments, **options)

    (tmp_path / "main.py").write_text("print(0)")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(shutil, "rmtree", interrupt_and_remove)
    with pytest.raises(KeyboardInterrupt):
        gg.check(gg.SharkGame, tmp_path / "main.py")
    assert os.listdir(tmp_path) == ["main.py"]
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@posix
def test_many_presses_of_ctrl_c_while_compiling_leave_no_file_and_no_traceback(tmp_path, fifo):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    (tmp_path / "main.c").touch()
    (tmp_path / "gcc").write_text(f"#!/bin/sh\nmktemp\necho >{fifo}\nsleep {PATIENT}\n")
    (tmp_path / "gcc").chmod(0o755)
    changed = {"TMPDIR": str(temporary), "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    command = [sys.executable, "-m", "gridgames", "check", "shark", tmp_path / "main.c"]
    with subprocess.Popen(command, env=os.environ | changed, stderr=subprocess.PIPE) as process:
        fifo.read_text()
        while process.poll() is None:
            process.send_signal(signal.SIGINT)
            time.sleep(0.0002)
        assert process.stderr.read() == b""
    assert process.returncode in (130, -signal.SIGINT)
    assert not list(temporary.iterdir())


@pytest.mark.parametrize(
    ("returned", "verdict"),
    [
        (7, Verdict.PASSED),
        (np.int16(7), Verdict.PASSED),
        ("7\n", Verdict.PASSED),
        (b"7\r\n", Verdict.PASSED),
        (7.0, Verdict.WRONG_ANSWER),
        ([7], Verdict.WRONG_ANSWER),
        (None, Verdict.NO_OUTPUT),
        ("7 7", Verdict.EXTRA_OUTPUT),
        pytest.param("junk" + " " * 70_000 + "7", Verdict.EXTRA_OUTPUT, id="cut"),
    ],
)
def test_verdict_on_a_function(returned, verdict):
    assert call_function(lambda text: returned, PATIENT, "").verdict(7) is verdict


@pytest.mark.parametrize(("function", "error"), [(int, "ValueError"), (sys.exit, "SystemExit")])
def test_a_function_that_raises_has_crashed(function, error):
    attempt = call_function(lambda text: function(text), PATIENT, "seven")
    assert (attempt.verdict(7), attempt.cause) == (Verdict.CRASH, f"raised {error}")
    assert "<lambda>" in attempt.stderr
    assert "function.py" not in attempt.stderr


def test_the_name_of_an_exception_stays_text():
    def fail(text):
        raise type("\x1b[2J", (Exception,), {})

    report = gg.check(gg.SharkGame, fail)
    assert "(raised \\x1b[2J)" in str(report)
    assert "\x1b" not in str(report) + repr(report)


def test_a_function_that_loops_is_stopped():
    stopped = threading.Event()

    def loop(text):
        try:
            for _ in itertools.count():
                pass
        finally:
            stopped.set()

    assert call_function(loop, 0.2, "").verdict(7) is Verdict.TIMEOUT
    assert stopped.wait(PATIENT)


def test_a_function_that_blocks_is_left_behind():
    release = threading.Event()
    assert call_function(lambda text: release.wait(), 0.1, "").verdict(7) is Verdict.TIMEOUT
    release.set()
