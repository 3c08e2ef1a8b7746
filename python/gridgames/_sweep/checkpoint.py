"""The checkpoint file: JSON that holds a sweep's plan and the tally of its first boards.

`kept` holds the indices of the boards kept, in base64: as a list they would be slow to save.

Users keep these files. A change of layout takes a new version, and a migration from the last one.
A new option needs neither: a file that lacks it was made with its default.
"""

import base64
import json
import os
import sys
import time
import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from .._base.saving import held, naming, refuse_read_only, replace
from .._base.words import spelled_out
from .._migrations import with_played_shares
from .plan import Plan, Tally, as_json

_FORMAT = "gridgames sweep checkpoint"
_SAVE_SECONDS = 2.0
# Far more than any histogram needs. It saves reading some other, huge file named by mistake.
_MAX_BYTES = 1 << 27

# Each brings a file's contents to the next version, starting from version 1.
_MIGRATIONS: list[Callable[[dict[str, Any]], dict[str, Any]]] = [
    lambda stored: stored | {"kept": ""},
]
_VERSION = 1 + len(_MIGRATIONS)


class NotSavedWarning(UserWarning):
    """The last save of a sweep has failed. If the sweep has finished, it returns its summary."""


class Checkpoint:
    def __init__(self, path: str | os.PathLike[str], plan: Plan) -> None:
        self._path, self._target = Path(path), Path(os.path.realpath(path))
        self._boards, self._sweep = plan.boards, plan.describe()
        self._defaults = as_json({name: plan.spec.defaults[name] for name in plan.options})
        self._saved_boards, self._saved_at = 0, time.monotonic()

    @contextmanager
    def opened(self) -> Iterator[Tally]:
        """Holds the file, gives the tally so far, and saves at the end. A bad path fails early."""
        with ExitStack() as stack:
            # A finished sweep needs no lock, so its file may be in a read-only folder.
            tally = self._stored_tally() if self._path.exists() else None
            if tally is None or tally.boards < self._boards:
                try:
                    with naming(self._path):
                        stack.enter_context(held(self._target, 0))
                        refuse_read_only(self._target)
                except BlockingIOError:
                    raise self._error("is in use by another running sweep") from None
                if not self._path.exists():
                    self._write(Tally({}, []))
                tally = self._stored_tally()
            self._latest, self._saved_boards = tally, tally.boards
            try:
                try:
                    yield tally
                finally:
                    self._save_at_end()
            except KeyboardInterrupt as interrupt:
                done = self._about(f"holds {self._saved_boards:,} of {self._boards:,} boards")
                interrupt.args = (f"interrupted; {done}. Run the same sweep again to go on",)
                raise

    def _stored_tally(self) -> Tally:
        stored = self._read()
        theirs = with_played_shares(self._defaults | _flat(stored["sweep"]))
        ours = _flat(self._sweep)
        for name in ours | theirs:
            if name not in ours:
                raise self._error(f"has the option {name}, so it is from a later release")
            if theirs[name] != ours[name]:
                stored_value, value = (f"{it[name]!s:.60}" for it in (theirs, ours))
                raise self._error(
                    f"is from another sweep: its {name} is {stored_value}, not {value}"
                )
        top = [(index, answer) for index, answer in stored["top"]]
        return Tally(dict(stored["histogram"]), top, base64.b64decode(stored["kept"]))

    def _read(self) -> dict[str, Any]:
        """The file's contents, in the present version."""
        if not self._path.is_file() or self._path.stat().st_size > _MAX_BYTES:
            raise self._error("is not a gridgames checkpoint")
        try:
            stored = json.loads(self._path.read_bytes())
        except (ValueError, RecursionError):
            raise self._error("is damaged or no checkpoint: it is not JSON") from None
        if not isinstance(stored, dict) or stored.get("format") != _FORMAT:
            raise self._error("is damaged or no checkpoint: it does not name its format")
        if stored.get("version") not in range(1, _VERSION + 1):
            raise self._error(
                f"has format version {stored.get('version')!r:.20}, but this gridgames reads "
                f"up to {_VERSION}: it is damaged, or from a later release"
            )
        if stored.pop("crc32", None) != _checksum(stored):
            raise self._error("is damaged: its checksum does not match")
        for migrate in _MIGRATIONS[stored["version"] - 1 :]:
            stored = migrate(stored)
        return dict(stored)

    def note(self, tally: Tally) -> None:
        """Takes the tally so far, and saves it if that is due."""
        self._latest = tally
        if time.monotonic() - self._saved_at >= _SAVE_SECONDS and tally.boards < self._boards:
            self._saved_at = time.monotonic()
            try:
                self._write(tally, waits=False)
            except PermissionError:
                # There, a file that someone is reading cannot be replaced. The next save may work.
                if sys.platform != "win32":
                    raise

    def _save_at_end(self) -> None:
        """A failure here must hide neither the summary nor the error that has ended the sweep."""
        try:
            if self._latest.boards > self._saved_boards:
                self._write(self._latest)
        except OSError as error:
            problem = self._about(f"could not be saved: {error.strerror}")
            warnings.warn(problem, NotSavedWarning, stacklevel=1)

    def _write(self, tally: Tally, waits: bool = True) -> None:
        stored: dict[str, Any] = {"format": _FORMAT, "version": _VERSION, "sweep": self._sweep}
        stored |= {"histogram": list(tally.histogram.items()), "top": tally.top}
        stored["kept"] = base64.b64encode(tally.kept).decode()
        text = json.dumps(stored | {"crc32": _checksum(stored)})
        with naming(self._path):
            replace(self._target, [text.encode(), b"\n"], waits)
        self._saved_boards, self._saved_at = tally.boards, time.monotonic()

    def _error(self, problem: str) -> ValueError:
        return ValueError(f"{self._about(problem)}. It was left as it is")

    def _about(self, problem: str) -> str:
        return f"the checkpoint {spelled_out(str(self._path))} {problem}"


def _checksum(stored: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(stored, sort_keys=True).encode())


def _flat(sweep: dict[str, Any]) -> dict[str, Any]:
    settings = {**sweep, **sweep["options"], "keep": sweep.get("keep")}
    del settings["options"]
    return settings
