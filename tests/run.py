"""Sets up `.venv` with the package and its test tools, then runs cargo's tests and pytest's.

Arguments go to pytest.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

if __name__ == "__main__":
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True, symlinks=os.name != "nt")
    for command in (
        [PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[test]"],
        ["cargo", "test", "--locked"],
        [PYTHON, "-m", "pytest", *sys.argv[1:]],
    ):
        if status := subprocess.call(command, cwd=ROOT):
            sys.exit(status)
