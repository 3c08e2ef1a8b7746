"""The commands that the manual shows and that `check` prints, in sh or cmd, and in PowerShell."""

import doctest
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from boards import SHARK_TEXT
from manual import PAGES, ROOT, blocks, pages_with

import gridgames as gg

SCRIPTS = sysconfig.get_path("scripts")
CHECKED = {}


@pytest.fixture(params=["cmd" if sys.platform == "win32" else "sh", "pwsh"])
def shell(request, tmp_path):
    """Runs a line in a folder of its own, and returns its output. It may print `errors` too."""
    is_powershell = request.param == "pwsh"
    if is_powershell and not shutil.which("pwsh"):
        pytest.skip("pwsh is not on the PATH")

    def run(line, path=f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}", errors=False):
        done = subprocess.run(
            [shutil.which("pwsh"), "-NoProfile", "-Command", line] if is_powershell else line,
            shell=not is_powershell,
            cwd=tmp_path,
            env=os.environ | {"PATH": path, "POWERSHELL_TELEMETRY_OPTOUT": "1"},
            input="",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if errors else subprocess.PIPE,
            text=True,
        )
        assert not done.stderr, line
        return done.stdout

    return run


@pytest.mark.xdist_group("examples")
@pages_with("console")
def test_command_examples(page, shell, tmp_path, tool, request):
    for name in "Main.java", "main.py":
        shutil.copy(ROOT / "docs" / name, tmp_path)
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, expected = example.partition("\n")
        is_check = command.startswith("gridgames check")
        if "Main.java" in command:
            tool("javac")
        # Several pages show the same check, which takes long.
        key = request.node.callspec.params["shell"], command
        printed = CHECKED.get(key) or shell(command, errors=is_check)
        if is_check:
            CHECKED[key] = printed
        if not doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS):
            assert printed == expected, command
        assert all((tmp_path / name).exists() for name in re.findall(r"--html (\S+)", command))


def test_no_command_needs_one_kind_of_shell():
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    commands = re.findall(r"(?:^|`|^\$ )((?:gridgames|echo) [a-z\"-][^`\n]*)", text, re.M)
    assert len(commands) > 20
    assert [command for command in commands if re.search(r"[<'#$&;,\\]", command)] == []


@pytest.mark.parametrize("is_on_path", [True, False])
def test_the_command_in_a_report_can_be_pasted(shell, cli, is_on_path):
    folders = [it for it in os.get_exec_path() if not shutil.which("gridgames", path=it)]
    path = os.pathsep.join([SCRIPTS] * is_on_path + folders)
    solution = (
        sys.executable,
        "-S",
        Path(__file__).parents[1] / "support/solution.py",
        "stack-bottom-only",
    )
    done = cli(
        *("check", "stack", "--bottom-only", "--", *solution, "no-finish-after-bounce"),
        env=os.environ | {"PATH": path},
    )
    command = done.stderr.splitlines()[-1]
    assert ("| gridgames trace" in command) == is_on_path
    expected = re.search(r"expected: (\S+)", done.stdout)[1]
    assert shell(command, path).endswith(f"answer {expected}\n")


def test_wildcards_name_files_in_order(shell, tmp_path):
    for name, text in ("b[1].in", SHARK_TEXT), ("a.in", gg.SharkGame.random(1).to_text()):
        (tmp_path / name).write_text(text)
    assert shell("gridgames solve shark *.in") == "4\n96\n"
    assert shell("gridgames trace shark ?.in").endswith("answer 4\n")
    missing = shell("gridgames solve shark *.out", errors=True)
    assert missing.startswith("gridgames solve: *.out: No such file")


def test_numbers_and_commands_reach_the_program_as_typed(shell):
    printed = shell('gridgames sweep shark --count 1e3 --seed 1 --start "1,2" --keep 90-136')
    summary = gg.sweep(gg.SharkBatch, 1000, 1, start=(1, 2), keep=range(90, 137))
    assert printed == f"{summary}\n"
    assert shell("gridgames check shark --cases 2 -- gridgames solve shark").startswith("no fault")
