"""Runs `gridgames solve` on a folder of cases: each NAME.in has a NAME.out, or must be refused."""

import subprocess
import sys
from pathlib import Path


def passes(case: Path) -> bool:
    name = case.name if case.parent.name == "forms" else case.parent.name
    flags = ["--bottom-only"] if "bottom-only" in name else []
    command = [sys.executable, "-m", "gridgames", "solve", name.split("-")[0], *flags]
    done = subprocess.run(command, input=case.read_bytes(), capture_output=True)
    if case.with_suffix(".out").exists():
        return (done.returncode, done.stdout) == (0, case.with_suffix(".out").read_bytes())
    return (done.returncode, done.stdout) == (2, b"") and b": line " in done.stderr


if __name__ == "__main__":
    cases = sorted(Path(sys.argv[1]).glob("*/*.in"))
    failed = [case for case in cases if not passes(case)]
    print(*failed, f"cases: {len(cases) - len(failed)} passed, {len(failed)} failed", sep="\n")
    sys.exit(bool(failed) or not cases)
