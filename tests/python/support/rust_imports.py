"""Which Rust files use items of which others, with re-exports followed to their source."""

import re
from pathlib import Path

_USE = re.compile(r"^\s*(pub(?:\(\w+\))? )?use ([^;]+);", re.M)


def _paths(tree):
    """`a::{b, c::{d, self}}` as its paths."""
    while group := re.search(r"([\w:$]*)\{([^{}]*)\}", tree):
        items = [it.strip() for it in group[2].split(",") if it.strip()]
        tree = tree.replace(group[0], ", ".join(group[1] + it for it in items), 1)
    return [
        it.strip().split(" as ")[0].removesuffix("::self").split("::") for it in tree.split(",")
    ]


class Crate:
    def __init__(self, sources):
        """`sources` maps a file's path below `src` to its text."""
        self.code = {}
        for path, text in sources.items():
            module = tuple(
                it for it in Path(path).with_suffix("").parts if it not in ("mod", "lib")
            )
            self.code[module] = re.sub("//.*", "", text.split("#[cfg(test)]\nmod ")[0])

    def imports(self):
        return {"::".join(module): self._imports_of(module) for module in self.code}

    def _imports_of(self, module):
        code = self.code[module]
        own_code = _USE.sub("", code)
        paths = [it.split("::") for it in re.findall(r"\b[a-z_]+(?:::\w+)+", own_code)]
        for is_export, tree in _USE.findall(code):
            # A `mod.rs` that only passes a name on does not depend on it.
            paths += [
                path
                for path in _paths(tree)
                if not is_export or re.search(rf"(?<!mod )\b{path[-1]}\b", own_code)
            ]
        homes = {self._home(module, path) for path in paths}
        return {"::".join(home) for home in homes - {None, module}}

    def _home(self, module, path):
        """The module that defines what `path` names, or `None` for another crate's item."""
        first, *rest = path
        if first in ("crate", "$crate", "super"):
            inner = module[:-1] if first == "super" else ()
        elif (*module, first) in self.code:
            inner = (*module, first)
        else:
            uses = (it for _, tree in _USE.findall(self.code[module]) for it in _paths(tree))
            source = next((it for it in uses if it[-1] == first and len(it) > 1), None)
            return source and self._home(module, source + rest)
        if not rest:
            return inner
        return self._home(inner, rest) or inner
