"""Sets up `.venv` with the package and its test tools, then runs cargo's tests and pytest's.

Other arguments go to pytest.
"""

import argparse
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# One more than the cores, since many tests wait for a timeout or a browser.
ON_ALL_CORES = f"--numprocesses={min(os.cpu_count() or 1, 8) + 1}", "--dist=loadgroup"

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "--quick", action="store_true", help="build without LTO, and leave out cargo's tests"
    )
    options, for_pytest = parser.parse_known_args()
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True, symlinks=os.name != "nt")
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[test]"]
    if options.quick:
        # pip's own build folder is new each time, and would make cargo build pyo3 again.
        commands = [
            [PYTHON, "-m", "pip", "install", "--quiet", "maturin>=1.9.4,<2"],
            [
                *install,
                "--no-build-isolation",
                "--config-settings=maturin.build-args=--profile=quick",
            ],
        ]
        os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ['PATH']}"
    else:
        commands = [install, ["cargo", "test", "--locked"]]
    # The tests start Python hundreds of times, and it may be set not to keep what it compiles.
    commands.append([PYTHON, "-m", "compileall", "-q", "python", "tests/python/support"])
    for command in [*commands, [PYTHON, "-m", "pytest", *ON_ALL_CORES, *for_pytest]]:
        if status := subprocess.call(command, cwd=ROOT):
            sys.exit(status)
