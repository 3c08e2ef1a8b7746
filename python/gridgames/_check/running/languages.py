"""Builds a source file in a folder of ours, as the judge did."""

import os
import re
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from ..._base.words import printable
from .source import JAVASCRIPT, Source
from .stack import LINKER_FLAGS, stack_bytes
from .systems import c_as_on_linux
from .tools import broken_tool, compile_error, find_tool, run_tool

SUPPORT = Path(__file__).with_name("support")

_GCC = "GCC or Clang (Windows: MSYS2's gcc; macOS: xcode-select --install; Debian: g++)"
_JDK = "a JDK, such as Eclipse Temurin (Debian: default-jdk)"
_NODE = "Node.js"

_JAVA_FLAGS = (
    # These make a short run start sooner.
    *("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"),
    *("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"),
    *("-Duser.language=en", "-Duser.country=US"),
)
_NODE_STACK_BYTES = 64 << 20
# The module py_compile shows no source for an error of indentation.
_COMPILE_PYTHON = (
    "import sys; sys.tracebacklimit = 0; "
    "compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
)


def is_source(path: Path) -> bool:
    return path.suffix.lower() in _BUILDERS


def read_source(path: Path, folder: Path) -> Source:
    if path.exists() and not is_source(path):
        raise ValueError(
            f"{printable(path.name)} is not a source file ({', '.join(_BUILDERS)}); to run "
            "a program, give it as a command: after -- on the command line, or in a list"
        )
    return Source.read(path, folder)


def build(source: Source) -> list[str]:
    """Returns the command that runs it, in a new folder in `source.folder` that holds the copy."""
    return _BUILDERS[source.suffix](source)


def through_script(command: list[str], script: Path, *arguments: str) -> list[str]:
    """The command of a Python source, changed to `python SCRIPT ARGUMENTS... SOURCE`."""
    return [*command[:-1], str(script), *arguments, command[-1]]


def _python(source: Source) -> list[str]:
    # The copy is in UTF-8, whatever its first lines declare.
    text = re.sub(r"^([ \t]*#.*?coding)[:=]", r"\1 ", source.text_to_build, flags=re.M)
    # It keeps its name, from which it may make the name of another file.
    source.write_copy(source.path.name, text)
    # With -I, a solution named heapq.py can still import heapq.
    python = [sys.executable, "-I", "-X", "utf8", "-W", "ignore"]
    _compile(source, [*python, "-c", _COMPILE_PYTHON, source.copy])
    return [*python, "--", source.copy]


def _c(source: Source) -> list[str]:
    compiler = find_tool("gcc", "clang", install=_GCC)
    return _compile_to_program(source, "main.c", [compiler], ["gnu11", "gnu2x"])


def _cpp(source: Source) -> list[str]:
    compiler = find_tool("g++", "clang++", install=_GCC)
    headers = "-I", str(SUPPORT / "older"), "-idirafter", str(SUPPORT / "spare")
    versions = ["gnu++17", "gnu++2a", "gnu++14", "gnu++11"]
    return _compile_to_program(source, "main.cpp", [compiler, *headers], versions)


def _compile_to_program(
    source: Source, copy: str, compiler: list[str], versions: list[str]
) -> list[str]:
    """The judge let users choose the version of the language, so any of them will do."""
    flags = ["-O2", "-DONLINE_JUDGE", "-DBOJ", "-include", str(SUPPORT / "judge.h")]
    flags += [copy, "-lm", *LINKER_FLAGS]
    if sys.platform == "win32":
        # Another program's libstdc++ may come first on the PATH.
        flags.append("-static")
    # Its code for Linux may need a header that only Linux has.
    for text in dict.fromkeys([c_as_on_linux(source.text_to_build), source.text_to_build]):
        source.write_copy(copy, text)
        failures = []
        for version in versions:
            command = *compiler, f"-std={version}", *flags
            result = run_tool(source, [*command, "-o", "main.exe"])
            if not result.failed:
                source.compiled_with = command
                return [str(source.folder / "main.exe")]
            failures.append(result)
    # The version with the fewest errors is the one that it was written in.
    about_source = [it for it in failures if copy in it.messages] or failures
    raise compile_error(source, min(about_source, key=lambda it: it.messages.count("error: ")))


def _java(source: Source) -> list[str]:
    source.write_copy("Main.java", source.text_to_build)
    javac = find_tool("javac", install=_JDK)
    ours = "Build.java", "Sample.java"
    for name in ours:
        shutil.copy(SUPPORT / name, source.folder)
    flags = (f"-J{flag}" for flag in (*_JAVA_FLAGS, "-XshowSettings:properties"))
    result = run_tool(source, [javac, *flags, "-cp", ".", "-d", ".", *ours])
    # The `java` on the PATH may be of another version, and `javac` may be a script with none near.
    home = re.search(r"^ +java\.home = (.*\S)", result.messages, re.M)
    if result.failed or not home:
        raise broken_tool(javac, result, _JDK)
    java = [os.path.join(home[1], "bin", "java"), *_JAVA_FLAGS, "-Xss64m"]
    _compile(source, [*java, "-cp", ".", "gridgames.Build"])
    # A longer trace would push the name of its error out of what is kept.
    java.append("-XX:MaxJavaStackTraceDepth=200")
    # On Windows, Java cannot be given a full path that the code page cannot spell.
    return [*java, "-DONLINE_JUDGE=1", "-DBOJ=1", "-jar", os.path.join(os.pardir, "main.jar")]


def _javascript(source: Source) -> list[str]:
    source.write_copy(source.path.stem + source.suffix, source.text_to_build)
    tool = find_tool("node", "nodejs", install=_NODE)
    # A version manager's script would not work without the user's environment.
    result = run_tool(source, [tool, "-p", "'node=' + process.execPath"])
    path = re.search(r"^node=(.*\S)", result.messages, re.M)
    if result.failed or not path:
        raise broken_tool(tool, result, _NODE)
    # Node would otherwise obey such a file in any folder above.
    (source.folder / "package.json").write_text('{"type": "commonjs"}')
    # A name that starts with a dash would be taken for an option.
    node, script = path[1], f"./{source.copy}"
    _compile(source, [node, "--check", script])
    # Some of the stack is left over, so that an endless recursion is an error with a line.
    kilobytes = min(_NODE_STACK_BYTES, stack_bytes() * 3 // 4) // 1024
    flags = f"--stack-size={kilobytes}", "--require", str(SUPPORT / "linux.cjs")
    return [node, *flags, script]


def _compile(source: Source, command: list[str]) -> None:
    result = run_tool(source, command)
    if result.failed:
        raise compile_error(source, result)


_BUILDERS: dict[str, Callable[[Source], list[str]]] = {
    ".py": _python,
    ".c": _c,
    **dict.fromkeys((".cpp", ".cc", ".cxx"), _cpp),
    ".java": _java,
    **dict.fromkeys(JAVASCRIPT, _javascript),
}
