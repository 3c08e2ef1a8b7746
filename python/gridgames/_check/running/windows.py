"""Programs on Windows: job objects, batch files, consoles, and the exit statuses of crashes."""

import ctypes
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from ctypes import c_int64, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any

from ..._native import show

_CREATE_SUSPENDED = 0x4
_BASIC_ACCOUNTING_INFORMATION = 1
_EXTENDED_LIMIT_INFORMATION = 9
# SEM_FAILCRITICALERRORS and SEM_NOOPENFILEERRORBOX. A missing DLL would otherwise open a dialog.
_NO_DIALOGS = 0x8001
_CTRL_CLOSE_EVENT = 2
# Windows gives a process this long when its console is closed.
_SECONDS_TO_TIDY = 5
# A crash would otherwise open a dialog, and look like a timeout.
_DIE_ON_UNHANDLED_EXCEPTION = 0x400
# Windows closes the job even if this process is killed, or its terminal is closed.
_KILL_ON_JOB_CLOSE = 0x2000

# PATHEXT also lists .js and .py, so a solution named node.js would be taken for Node.
_PROGRAM_SUFFIXES = ".com", ".exe", ".bat", ".cmd"

CANNOT_LOAD = {
    0xC000007B: "it cannot start: a DLL that it needs is for another kind of CPU",
    0xC0000135: "it cannot start: a DLL that it needs is not on the PATH",
    0xC0000139: "it cannot start: a DLL that it needs has the wrong version",
}
_CRASHES = {
    0xC0000005: "bad memory access, such as an index out of range",
    0xC0000017: "out of memory",
    0xC000001D: "illegal instruction, such as a missing return",
    0xC0000094: "division by zero",
    0xC00000FD: "stack overflow: too deep a recursion, or too large a local array",
    0xC0000374: "damaged memory, such as a write past the end of an array",
    0xC0000409: "aborted, such as by an uncaught exception or a write past the end of an array",
}


class _Limits(ctypes.Structure):
    """`JOBOBJECT_EXTENDED_LIMIT_INFORMATION`, with unused neighbours as arrays."""

    _fields_ = (
        ("times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("classes", c_uint32 * 2),
        ("counters", c_uint64 * 6),
        ("memory", c_size_t * 4),
    )


class _Accounts(ctypes.Structure):
    """`JOBOBJECT_BASIC_ACCOUNTING_INFORMATION`."""

    _fields_ = (
        ("times", c_int64 * 4),
        ("totals", c_uint32 * 2),
        ("running", c_uint32),
        ("ended", c_uint32),
    )


def find_program(name: str, is_command: bool = False) -> str | None:
    """Only the user's own command is also looked for in the current folder, as cmd does."""
    folders = [it.strip('"') for it in os.get_exec_path() if os.path.isabs(it.strip('"'))]
    if os.path.dirname(name):
        folders = [os.curdir]
    elif is_command:
        folders.insert(0, os.curdir)
    suffixes = ("",) if name.lower().endswith(_PROGRAM_SUFFIXES) else _PROGRAM_SUFFIXES
    paths = (os.path.join(folder, name + suffix) for folder in folders for suffix in suffixes)
    return next((os.path.abspath(path) for path in paths if os.path.isfile(path)), None)


def explain_status(status: int) -> str:
    if not 0xC0000000 <= status < 0xC1000000:
        return f"exit status {ctypes.c_int32(status).value}"
    return f"{_CRASHES.get(status, 'stopped by Windows')}; status 0x{status:08X}"


def line_for_cmd(command: Sequence[str]) -> str:
    """Only cmd runs a batch file, and it must not obey the signs in an argument."""
    return " ".join(map(_quoted, command))


def _quoted(word: str) -> str:
    if re.search(r'["%\r\n]', word):
        raise ValueError(
            f'a batch file cannot be given ", % or a line end, as in {show(word)}; '
            "give the path of the program's .exe file"
        )
    if re.fullmatch(r"[\w.:/\\+-]+", word):
        return word
    # Backslashes at the end are doubled, or the program would take the closing quote as text.
    return '"' + re.sub(r"\\+$", r"\g<0>\g<0>", word) + '"'


if sys.platform == "win32":
    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = c_void_p
    # `Popen` closes the handle that `ResumeThread` would need.
    _resume = ctypes.WinDLL("ntdll").NtResumeProcess
    _changing_error_mode = threading.Lock()

    def _checked(result: int | None) -> int:
        if not result:
            raise ctypes.WinError(ctypes.get_last_error())
        return result

    @contextmanager
    def in_job(command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
        """The program starts suspended, so that it has no child before it is in the job."""
        is_batch = command[0].lower().endswith((".bat", ".cmd"))
        with ExitStack() as at_end:
            job = c_void_p(_checked(_kernel.CreateJobObjectW(None, None)))
            at_end.callback(_kernel.CloseHandle, job)
            limits = _Limits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION)
            limits_at = _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
            _checked(_kernel.SetInformationJobObject(job, *limits_at))
            with _without_dialogs():
                process = subprocess.Popen(
                    line_for_cmd(command) if is_batch else command,
                    shell=is_batch,
                    # In a hidden console of its own, it does not hear our Ctrl-C either.
                    creationflags=_CREATE_SUSPENDED | subprocess.CREATE_NO_WINDOW,
                    **options,
                )
            at_end.callback(_wait_until_empty, job)
            at_end.callback(process.wait)
            at_end.callback(process.kill)
            at_end.callback(_kernel.TerminateJobObject, job, 1)
            handle = c_void_p(vars(process)["_handle"])
            _checked(_kernel.AssignProcessToJobObject(job, handle))
            if _resume(handle):
                raise OSError("Windows did not let the program run")
            yield process

    @contextmanager
    def _without_dialogs() -> Iterator[None]:
        """A child takes the mode from this process."""
        with _changing_error_mode:
            own = _kernel.GetErrorMode()
            _kernel.SetErrorMode(own | _NO_DIALOGS)
            try:
                yield
            finally:
                _kernel.SetErrorMode(own)

    def _wait_until_empty(job: c_void_p) -> None:
        """A folder cannot be removed while a child that is ending still holds a file in it."""
        accounts, end = _Accounts(), time.monotonic() + _SECONDS_TO_TIDY
        where = _BASIC_ACCOUNTING_INFORMATION, ctypes.byref(accounts), ctypes.sizeof(accounts), None
        while _kernel.QueryInformationJobObject(job, *where) and accounts.running:
            if time.monotonic() > end:
                return
            time.sleep(0.001)

    @contextmanager
    def console_kept_open(on_close: Callable[[], object]) -> Iterator[None]:
        """When the console is closed, Windows ends this process as soon as the handlers return."""
        done = threading.Event()

        def handle(event: int) -> bool:
            if event == _CTRL_CLOSE_EVENT:
                on_close()
                done.wait(_SECONDS_TO_TIDY)
            return False

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, c_uint32)(handle)
        _kernel.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            done.set()
            _kernel.SetConsoleCtrlHandler(handler, False)
