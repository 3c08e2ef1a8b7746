import gc
import os
import shutil
import signal
import subprocess
import sys

import pytest
from hypothesis import settings

from gridgames import _native

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# With pandas, dask and matplotlib loaded, looking for garbage would take a tenth of the time.
gc.set_threshold(50_000)

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(params=range(_native.simd_levels()), ids="level {}".format)
def simd_level(request):
    """Runs a test without SIMD, and at each level that this CPU has."""
    _native.use_simd_level(request.param)
    yield
    _native.use_simd_level(None)


@pytest.fixture(scope="session")
def tool():
    """Finds a program. Without it a test is skipped, or in CI fails."""

    def find(name):
        if not (path := shutil.which(name) or shutil.which(f"{name}-browser")):
            lacking = pytest.fail if os.environ.get("GRIDGAMES_REQUIRE_TOOLS") else pytest.skip
            lacking(f"{name} is not on the PATH")
        return path

    return find


@pytest.fixture
def cli():
    """Runs the command line in a process of its own, and returns it finished, with text output."""

    def run(*arguments, stdin=b"", **options):
        command = [sys.executable, "-m", "gridgames", *map(str, arguments)]
        data = stdin.encode() if isinstance(stdin, str) else stdin
        # On Windows, messages to a pipe would be in the machine's code page.
        options["env"] = options.get("env", os.environ) | {"PYTHONIOENCODING": "utf-8"}
        done = subprocess.run(command, input=data, capture_output=True, timeout=120, **options)
        done.stdout = done.stdout.decode()
        done.stderr = done.stderr.decode().replace(os.linesep, "\n")
        return done

    return run


@pytest.fixture
def interrupt():
    """Sends Ctrl-C to a process that prints without end, and returns its status and its errors."""

    def send(process):
        process.send_signal(signal.SIGINT)
        # The read is bounded, so that a process that prints on cannot fill the memory.
        process.stdout.read(1 << 26)
        process.stdout.close()
        return process.wait(60), process.stderr.read()

    return send


@pytest.fixture
def mypy_folder(tmp_path):
    """One in which mypy leaves out the libraries that would take most of its time."""
    skipped = "[mypy-matplotlib.*,PIL.*,tqdm.*,filelock.*]\nfollow_imports = skip\n"
    (tmp_path / "mypy.ini").write_text(f"[mypy]\n{skipped}follow_imports_for_stubs = True\n")
    return tmp_path
