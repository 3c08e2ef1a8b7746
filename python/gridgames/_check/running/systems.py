"""The judge ran Linux. Many programs read a file, or wait for a key, only on other systems."""

import re
import sys

from .source import Source

_CONDITION = re.compile(r"^[ \t]*#[ \t]*(if|elif).*", re.M)
_OTHER_MACROS = re.compile(r"\b(_*WIN(32|64)_*|__MINGW(32|64)__|__APPLE__|__MACH__)\b")
_LINUX_MACROS = re.compile(r"\b(__linux|__unix)(__)?\b")
_ASKS = {".py": r"\bplatform\b|\bos\.name\b", ".java": r'"os\.name"'}


def c_as_on_linux(text: str) -> str:
    """Only the source's own conditions change, as the headers must know the real system."""

    def change(condition: re.Match[str]) -> str:
        # The first macro is never defined, and the second always is.
        return _LINUX_MACROS.sub("BOJ", _OTHER_MACROS.sub("NOT_LINUX", condition[0]))

    return text if sys.platform == "linux" else _CONDITION.sub(change, text)


def may_differ_on_linux(source: Source) -> bool:
    """Python and Java cannot be told that they run on Linux: their libraries would break."""
    asks = _ASKS.get(source.suffix)
    return sys.platform != "linux" and bool(asks and re.search(asks, source.text))
