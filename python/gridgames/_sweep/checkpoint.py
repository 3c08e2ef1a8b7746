"""The checkpoint file: JSON that holds a sweep's plan and the tally of its first so many boards.

Users keep these files. A change of layout takes a new version, and older ones must still be read.
"""

import json
import os
import time
import zlib
from pathlib import Path
from typing import Any

from .._saving import save
from .plan import Plan, Tally

_FORMAT = "gridgames sweep checkpoint"
_VERSION = 1
_SAVE_SECONDS = 2.0
# Far more than any histogram needs. It spares reading some other, huge file named by mistake.
_MOST_BYTES = 1 << 27


class Checkpoint:
    def __init__(self, path: str | os.PathLike[str], plan: Plan) -> None:
        self._path = Path(path)
        self._sweep = plan.describe()
        self._saved_at = time.monotonic()

    def open(self) -> Tally:
        """What is done so far. A new file is written at once, so that a bad path fails early."""
        if not self._path.exists():
            self.save(Tally({}, []))
        if not self._path.is_file() or self._path.stat().st_size > _MOST_BYTES:
            raise self._refusal("is not a gridgames checkpoint")
        try:
            stored = json.loads(self._path.read_bytes())
        except (ValueError, RecursionError):
            raise self._refusal("is damaged or no checkpoint: it is not JSON") from None
        if not isinstance(stored, dict) or stored.get("format") != _FORMAT:
            raise self._refusal("is damaged or no checkpoint: it does not name its format")
        if stored.get("version") != _VERSION:
            raise self._refusal(
                f"has format version {stored.get('version')!r:.20}, but this gridgames reads "
                f"{_VERSION}: it is damaged, or from a later release"
            )
        if stored.pop("crc32", None) != _checksum(stored):
            raise self._refusal("is damaged: its checksum does not match")
        theirs, ours = (_flat(sweep) for sweep in (stored["sweep"], self._sweep))
        for name, value in ours.items():
            if theirs.get(name) != value:
                raise self._refusal(
                    f"is from another sweep: its {name} is {theirs.get(name)}, not {value}"
                )
        return Tally(
            dict(stored["histogram"]), [(index, answer) for index, answer in stored["top"]]
        )

    def save_if_due(self, tally: Tally) -> None:
        if time.monotonic() - self._saved_at >= _SAVE_SECONDS:
            self.save(tally)

    def save(self, tally: Tally) -> None:
        stored: dict[str, Any] = {"format": _FORMAT, "version": _VERSION, "sweep": self._sweep}
        stored |= {"histogram": list(tally.histogram.items()), "top": tally.top}
        save(self._path, (json.dumps(stored | {"crc32": _checksum(stored)}) + "\n").encode())
        self._saved_at = time.monotonic()

    def _refusal(self, problem: str) -> ValueError:
        return ValueError(f"the checkpoint {self._path} {problem}. It was left as it is")


def _checksum(stored: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(stored, sort_keys=True).encode())


def _flat(sweep: dict[str, Any]) -> dict[str, Any]:
    settings = {**sweep, **sweep["options"]}
    del settings["options"]
    return settings
