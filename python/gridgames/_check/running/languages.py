"""Builds a source file in a folder of ours, much as the judge did."""

import errno
import os
import re
import shutil
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..._base.words import printable
from ..._native import decoded
from .attempt import ends_in_time
from .process import started

MAX_BYTES = 1 << 20
_SECONDS_TO_COMPILE = 120
_SHOWN_LINES = 30

_C_FLAGS = ["-O2", "-DONLINE_JUDGE", "-DBOJ"]
if sys.platform == "win32":
    # Another program's libstdc++ may come first on the PATH.
    _C_FLAGS.append("-static")
# These make a short run start sooner.
_JAVA_FLAGS = "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"
_SPARE_HEADERS = "-idirafter", str(Path(__file__).with_name("include"))
_GET_GCC = "GCC or Clang (Windows: MSYS2's gcc; macOS: xcode-select --install; Debian: g++)"
_GET_JDK = "a JDK, such as Eclipse Temurin (Debian: default-jdk)"


@dataclass
class Source:
    """A user's file. Only its copy in `folder` is ever built or run."""

    path: Path
    folder: Path
    text: str
    copy: str = ""

    @classmethod
    def read(cls, path: Path, folder: Path) -> "Source":
        with open(path, "rb") as file:
            if not is_source(path):
                raise ValueError(
                    f"{printable(path.name)} is not a source file ({', '.join(_BUILDERS)}); to run "
                    "a program, give it as a command: after -- on the command line, or in a list"
                )
            if len(data := file.read(MAX_BYTES + 1)) > MAX_BYTES:
                raise ValueError(f"{printable(path.name)} is too large; the limit is 1 MiB")
        return cls(path, folder, re.sub(r"\r\n?", "\n", decoded(data)))

    def build(self) -> list[str]:
        """Returns the command that runs it, in a folder that holds the `copy`."""
        return _BUILDERS[self.path.suffix.lower()](self)

    def in_own_name(self, message: str) -> str:
        """A message about the copy, as one about the user's file."""
        return re.sub(rf"\b{re.escape(self.copy)}\b", lambda _: self.path.name, message)

    def compile(self, copy: str, text: str, *command: str) -> None:
        self.copy, name = copy, printable(self.path.name)
        (self.folder / copy).write_bytes(text.encode())
        log, over = self.folder / "messages.log", threading.Event()
        with (
            log.open("wb") as file,
            started(command, "", over, stdout=file, stderr=file, cwd=self.folder) as compiler,
        ):
            if not ends_in_time(over, _SECONDS_TO_COMPILE):
                raise ValueError(f"{name} did not compile in {_SECONDS_TO_COMPILE} s")
        if compiler.returncode:
            message = decoded(log.read_bytes()).replace(f"{self.folder}{os.sep}", "")
            lines = printable(self.in_own_name(message)).splitlines()[:_SHOWN_LINES]
            raise ValueError("\n".join([f"{name} does not compile:", *(it[:300] for it in lines)]))


def is_source(path: Path) -> bool:
    return path.suffix.lower() in _BUILDERS


def _tool(*names: str, get: str, path: str | None = None) -> str:
    for name in names:
        if found := shutil.which(name, path=path):
            return os.path.abspath(found)
    raise FileNotFoundError(errno.ENOENT, f"{names[0]} is not on the PATH; install {get}")


def _python(source: Source) -> list[str]:
    # The copy is in UTF-8, whatever its first lines declare.
    text = re.sub(r"^([ \t]*#.*?coding)[:=]", r"\1 ", source.text, flags=re.M)
    python = [sys.executable, "-X", "utf8"]
    source.compile("main.py", text, *python, "-m", "py_compile", "main.py")
    return [*python, "main.py"]


def _c(source: Source) -> list[str]:
    compiler = _tool("gcc", "clang", get=_GET_GCC)
    flags = "-std=gnu11", *_C_FLAGS, "main.c", "-lm", "-o", "main.exe"
    source.compile("main.c", source.text, compiler, *flags)
    return [str(source.folder / "main.exe")]


def _cpp(source: Source) -> list[str]:
    compiler = _tool("g++", "clang++", get=_GET_GCC)
    flags = "-std=gnu++17", *_C_FLAGS, *_SPARE_HEADERS, "main.cpp", "-o", "main.exe"
    source.compile("main.cpp", source.text, compiler, *flags)
    return [str(source.folder / "main.exe")]


def _java(source: Source) -> list[str]:
    javac = _tool("javac", get=_GET_JDK)
    # Another `java` may come first on the PATH, and be too old for these classes.
    java = _tool("java", get=_GET_JDK, path=str(Path(javac).resolve().parent))
    # With no package and no public class, the file may have any name.
    text = re.sub(r"^[ \t]*package[ \t]+[^;\n]+;", "", source.text, count=1, flags=re.M)
    text = re.sub(
        r"\bpublic(?=\s+(?:(?:final|abstract)\s+)?(?:class|interface|enum|record)\b)", " " * 6, text
    )
    # A class is stored under its name, which the locale may be unable to spell.
    classes = {name for name in re.findall(r"\bclass\s+(\w+)", text) if not name.isascii()}
    renamed = {name: f"Class{number}_" for number, name in enumerate(sorted(classes))}
    text = re.sub(r"\w+|\"[^\"\n]*\"", lambda word: renamed.get(word[0], word[0]), text)
    flags = *(f"-J{flag}" for flag in _JAVA_FLAGS), "-encoding", "UTF-8", "-cp", "."
    source.compile("Main.java", text, javac, *flags, "Main.java")

    marks = b"\0\4main", b"([Ljava/lang/String;)V"
    files = sorted(source.folder.glob("*.class"), key=lambda file: (file.stem != "Main", file))
    for file in files:
        if all(mark in file.read_bytes() for mark in marks):
            flags = *_JAVA_FLAGS, "-Xss64m", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1"
            return [java, *flags, "-cp", str(source.folder), file.stem]
    raise ValueError(f"{printable(source.path.name)} has no method main(String[] args)")


def _javascript(source: Source) -> list[str]:
    node, copy = _tool("node", "nodejs", get="Node.js"), f"main{source.path.suffix.lower()}"
    # Windows has no /dev/stdin, and 0 means the same everywhere.
    text = re.sub(r"(['\"`])/dev/stdin\1", "0", source.text) if os.name == "nt" else source.text
    source.compile(copy, text, node, "--check", copy)
    return [node, copy]


_BUILDERS: dict[str, Callable[[Source], list[str]]] = {
    ".py": _python,
    ".c": _c,
    **dict.fromkeys((".cpp", ".cc", ".cxx"), _cpp),
    ".java": _java,
    **dict.fromkeys((".js", ".mjs", ".cjs"), _javascript),
}
