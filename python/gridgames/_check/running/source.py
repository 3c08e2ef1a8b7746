"""A user's source file, and the copy of it that is built."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..._base.words import printable
from ..._native import decoded
from .attempt import Line
from .files import NamedFile, inside_names, named_files

MAX_BYTES = 1 << 20
JAVASCRIPT = ".js", ".mjs", ".cjs"
_SETS_LINE = re.compile(r"^[ \t]*#[ \t]*(line\b|\d)", re.M)


@dataclass
class Source:
    """Only its copy in `folder` is ever built or run."""

    path: Path
    folder: Path
    text: str
    copy: str = ""
    compiled_with: tuple[str, ...] = ()
    """For C and C++, the command that built the copy, without its output."""

    @classmethod
    def read(cls, path: Path, folder: Path) -> "Source":
        with open(path, "rb") as file:
            if len(data := file.read(MAX_BYTES + 1)) > MAX_BYTES:
                raise ValueError(f"{printable(path.name)} is too large; the limit is 1 MiB")
        return cls(path, folder, re.sub(r"\r\n?", "\n", decoded(data)))

    @property
    def name(self) -> str:
        """For a message."""
        return printable(self.path.name)

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def is_javascript(self) -> bool:
        return self.suffix in JAVASCRIPT

    def line(self, number: int, cause: str = "") -> Line | None:
        lines = self.text.split("\n")
        # After `#line`, a compiler counts in another way.
        if not 1 <= number <= len(lines) or (self.compiled_with and _SETS_LINE.search(self.text)):
            return None
        return Line(number, f"line {number} of {self.path.name}", lines[number - 1], cause)

    def lines(self, numbers: Iterable[int]) -> list[Line]:
        return [line for number in numbers if (line := self.line(number))]

    @cached_property
    def files(self) -> list[NamedFile]:
        return named_files(self.text, is_python=self.suffix == ".py")

    @cached_property
    def moved(self) -> dict[str, str]:
        """The names that the copy has for paths that leave its folder."""
        return inside_names(self.files)

    @cached_property
    def text_to_build(self) -> str:
        text = self.text
        for file in reversed(self.files):
            if file.name in self.moved:
                start, end = file.span
                text = text[:start] + self.moved[file.name] + text[end:]
        return text

    def write_copy(self, name: str, text: str) -> None:
        self.copy = name
        (self.folder / name).write_bytes(text.encode())

    def in_own_names(self, message: str, folder: Path) -> str:
        """A message about the copy in `folder`, as one about the user's file."""
        # Python's errors double the backslashes of a path.
        prefix = f"{folder}{os.sep}"
        message = message.replace(prefix, "").replace(prefix.replace("\\", "\\\\"), "")
        own = {ours: name for name, ours in self.moved.items()} | {self.copy: self.path.name}
        ours = "|".join(map(re.escape, own))
        return re.sub(rf"(?<!\w)({ours})\b", lambda found: own[found[0]], message)
