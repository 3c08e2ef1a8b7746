"""Looks at running Python code many times, to find the loop that it does not leave.

`sampling.py WAIT SECONDS FILE` runs FILE and does what `loops.py` asks of a sampler. It imports
nothing of the package, which a program's Python may not find.
"""

import os
import runpy
import sys
import threading
import time
import traceback
from collections.abc import Callable
from types import CodeType, FrameType


def sample(
    thread: threading.Thread, is_users: Callable[[CodeType], bool], seconds: float
) -> list[tuple[CodeType, int]]:
    """The lines at which the innermost call that never returned was seen. It holds the loop."""
    seen: dict[FrameType, list[int]] | None = None
    end = time.monotonic() + seconds
    while seen is None or time.monotonic() < end:
        stack = {frame: line for frame, line in _stack(thread).items() if is_users(frame.f_code)}
        if seen is None:
            seen = {frame: [] for frame in stack}
        seen = {frame: [*lines, stack[frame]] for frame, lines in seen.items() if frame in stack}
        time.sleep(0.002)
    for frame, lines in seen.items():
        # The jump back to the top of a loop may have no line.
        return [(frame.f_code, line) for line in lines if line]
    return []


def _stack(thread: threading.Thread) -> dict[FrameType, int]:
    """The innermost call comes first."""
    frame = sys._current_frames().get(thread.ident or 0)
    return dict(traceback.walk_stack(frame)) if frame else {}


def _report(wait: float, seconds: float, file: str) -> None:
    time.sleep(wait)
    # Some programs play in a second thread, for its larger stack.
    thread = [it for it in threading.enumerate() if it is not threading.current_thread()][-1]
    for _, line in sample(thread, lambda code: code.co_filename == file, seconds):
        os.write(2, f"\ngridgames-sample {line}\n".encode())
    os._exit(0)


if __name__ == "__main__":
    _, _wait, _seconds, _file = sys.argv
    sys.argv = [_file]
    _arguments = float(_wait), float(_seconds), _file
    threading.Thread(target=_report, args=_arguments, daemon=True).start()
    runpy.run_path(_file, run_name="__main__")
