"""What goes another way on Windows."""

import ctypes
import os
import signal
import socket
import subprocess
import sys
import threading

import pytest
from boards import SHARK_TEXT

import gridgames as gg
from gridgames import Verdict
from gridgames._check.running import windows
from gridgames._check.running.program import Program
from gridgames._sweep import checkpoint

PATIENT = 60

windows_only = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


def run(*command, timeout=PATIENT):
    return Program(list(command), timeout=timeout).run("7\n", threading.Event())


@pytest.fixture
def family():
    """A program with a child, and a function that says whether that child has started and ended."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENT)
        child = f"""import socket, time
line = socket.create_connection({server.getsockname()}); print(flush=True); time.sleep(300)"""

        def program(then):
            start = f"subprocess.Popen([sys.executable, '-c', {child!r}], stdout=-1)"
            code = f"import subprocess, sys, time; {start}.stdout.readline(); {then}"
            return [sys.executable, "-c", code]

        def child_ends(after=lambda: None):
            with server.accept()[0] as line:
                line.settimeout(PATIENT)
                after()
                try:
                    return line.recv(1) == b""
                except ConnectionResetError:
                    return True

        yield program, child_ends


@windows_only
@pytest.mark.parametrize(
    ("then", "timeout", "verdict"),
    [("time.sleep(300)", 10, Verdict.TIMEOUT), ("print(7)", PATIENT, Verdict.PASSED)],
)
def test_no_child_outlives_a_run(family, then, timeout, verdict):
    program, child_ends = family
    assert run(*program(then), timeout=timeout).verdict(7) is verdict
    assert child_ends()


@windows_only
def test_no_child_outlives_a_killed_check(family):
    program, child_ends = family
    check = [sys.executable, "-m", "gridgames", "check", "shark", "--timeout", "600", "--"]
    with subprocess.Popen(check + program("time.sleep(300)"), stdin=subprocess.DEVNULL) as process:
        assert child_ends(after=process.kill)


@windows_only
def test_ctrl_c_does_not_wait_for_the_timeout(family):
    program, child_ends = family
    ended = []
    presser = threading.Thread(
        target=lambda: ended.append(child_ends(after=lambda: signal.raise_signal(signal.SIGINT)))
    )
    presser.start()
    with pytest.raises(KeyboardInterrupt):
        gg.check(gg.SharkGame, program("time.sleep(300)"), timeout=600)
    presser.join()
    assert ended == [True]


@pytest.fixture
def shim(tmp_path, monkeypatch):
    """A `python.bat` first on the PATH, as pyenv has."""
    folder = tmp_path / "my tools"
    folder.mkdir()
    (folder / "python.bat").write_text(f'@set SHIM=used\n@"{sys.executable}" %*\n')
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "main.py").write_text("import os, sys; print(os.environ['SHIM'], sys.argv[1:])")


@windows_only
@pytest.mark.usefixtures("shim")
def test_a_batch_file_first_on_the_path_is_run_and_its_arguments_stay_text():
    arguments = ["a b", "a&b", "x|y", ">out", "(^)", "", "C:\\my folder\\"]
    assert run("python", "main.py", *arguments).output.strip() == f"used {arguments}"


def test_a_file_of_the_student_is_not_taken_for_a_tool(tmp_path, monkeypatch):
    tools = tmp_path / "tools"
    tools.mkdir()
    for path in tmp_path / "node.js", tmp_path / "gcc.exe", tools / "node.exe", tools / "gcc.cmd":
        path.touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f".{os.pathsep}{tools}")
    assert windows.find_program("node", is_command=True) == str(tools / "node.exe")
    assert windows.find_program("gcc") == str(tools / "gcc.cmd")
    assert windows.find_program("gcc", is_command=True) == str(tmp_path / "gcc.exe")


@windows_only
def test_a_program_opens_no_dialog_and_no_window(monkeypatch):
    def start(*arguments, usual=subprocess.Popen, **options):
        # The child takes this mode on Windows, though not under Wine.
        modes.append(error_mode())
        return usual(*arguments, **options)

    error_mode = ctypes.windll.kernel32.GetErrorMode
    modes = [error_mode()]
    monkeypatch.setattr(subprocess, "Popen", start)
    code = "import ctypes; print(ctypes.windll.kernel32.GetConsoleWindow())"
    assert run(sys.executable, "-c", code).answer == 0
    assert modes == [error_mode(), error_mode() | 0x8001]


@windows_only
def test_a_closed_console_waits_for_the_tidying_up(monkeypatch):
    handlers = []
    monkeypatch.setattr(windows._kernel, "SetConsoleCtrlHandler", lambda it, _: handlers.append(it))
    closed = threading.Event()
    with windows.console_kept_open(closed.set):
        closer = threading.Thread(target=handlers[0], args=(2,))
        closer.start()
        assert closed.wait(PATIENT)
        assert closer.is_alive()
    closer.join()


@windows_only
def test_a_missing_dll_is_no_verdict():
    with pytest.raises(OSError, match="a DLL that it needs is not on the PATH"):
        run(sys.executable, "-c", "import os; os._exit(0xC0000135 - 2**32)")


@pytest.mark.parametrize("argument", ['a"&b', "%PATH%", "a\nb"])
def test_what_cmd_would_obey_is_refused(argument):
    with pytest.raises(ValueError, match="a batch file cannot be given"):
        windows.line_for_cmd(["python.bat", argument])


@windows_only
@pytest.mark.parametrize(
    ("program", "advice"),
    [("./main.py", "leave out the --"), ("./a.exe", "not a program"), ("nosuch", "on the PATH")],
)
def test_a_command_that_cannot_start_says_why(cli, tmp_path, program, advice):
    for name in "main.py", "a.exe":
        (tmp_path / name).write_text("text")
    done = cli("check", "shark", "--", program, cwd=tmp_path)
    assert (done.returncode, advice in done.stderr) == (2, True), done.stderr
    assert done.stderr.startswith(f"gridgames check: {program}: ")


@pytest.mark.parametrize(
    ("status", "words"),
    [
        (3, "exit status 3"),
        (2**32 - 1, "exit status -1"),
        (3221225725, "stack overflow"),
        (0xC0000008, "status 0xC0000008"),
    ],
)
def test_a_status_is_put_in_words(status, words):
    assert words in windows.explain_status(status)


@windows_only
def test_a_crash_is_named():
    attempt = run(sys.executable, "-c", "import faulthandler; faulthandler._read_null()")
    assert (attempt.verdict(7), attempt.cause[:17]) == (Verdict.CRASH, "bad memory access")


@windows_only
def test_a_reader_of_the_checkpoint_does_not_end_the_sweep(tmp_path, monkeypatch):
    file, sweep = tmp_path / "sweep.json", (gg.SharkBatch, 20_000, 1)
    with monkeypatch.context() as patch:
        patch.setattr(checkpoint.Checkpoint, "_save_at_end", lambda *_, **__: None)
        expected = gg.sweep(*sweep, checkpoint=file)
    monkeypatch.setattr(checkpoint, "_SAVE_SECONDS", 0)
    with file.open(), pytest.warns(UserWarning, match="could not be saved"):
        assert gg.sweep(*sweep, checkpoint=file) == expected
    assert gg.sweep(*sweep, checkpoint=file) == expected
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize("command", ["solve", "trace", "generate", "sweep"])
def test_every_command_ends_its_lines_alike(cli, command):
    flags = ["--count", 5, "--seed", 1] * (command in ("generate", "sweep"))
    printed = cli(command, "shark", *flags, stdin=SHARK_TEXT).stdout
    assert (printed.endswith("\n"), "\r" in printed) == (True, False)


@pytest.mark.parametrize("encoding", ["cp1252", "cp949", "utf-8"])
def test_a_shark_game_prints_alike_in_any_code_page(encoding):
    code = "import gridgames as gg; print(gg.SharkGame([[1, 2]], [[7, 2]]))"
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment)
    assert "0   *1>    2^<" in printed.decode(encoding).splitlines()
