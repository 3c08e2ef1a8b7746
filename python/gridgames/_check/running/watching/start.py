"""`start.py RESULT SECONDS FILE` runs FILE, and writes what a `Watcher` saw to RESULT."""

import atexit
import importlib
import marshal
import os
import runpy
import sys
import threading
from pathlib import Path


def _watch(result: Path, seconds: float, file: str) -> None:
    sys.path.append(str(Path(__file__).parents[1]))
    kind = importlib.import_module("watching.watcher").Watcher
    sys.path.pop()

    def write() -> None:
        result.write_bytes(marshal.dumps(tuple(watcher.result())))

    def stop() -> None:
        write()
        os._exit(0)

    watcher = kind(lambda name: name == file, seconds, stop)
    # Some programs play in a second thread, for its larger stack. Python waits for it before this.
    atexit.register(write)
    threading.settrace(watcher.on_call)
    sys.argv = [file]
    with watcher.in_this_thread():
        runpy.run_path(file, run_name="__main__")


if __name__ == "__main__":
    _watch(Path(sys.argv[1]), float(sys.argv[2]), sys.argv[3])
