"""Writes LICENSE-CRATES.txt: the notices of the crates in a wheel. The next build takes it in."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
NOTICE_NAMES = "LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"


def cargo(arguments: str) -> str:
    command = ["cargo", *arguments.split(), "--locked", "--features=python"]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def linked_crates() -> dict[str, Path]:
    """The folder of each, on any system. Macros and build scripts do not end up in a wheel."""
    tree = cargo("tree --edges=normal,no-proc-macro --target=all --prefix=none")
    _, *linked = (" ".join(line.split()[:2]) for line in tree.splitlines())
    packages = json.loads(cargo("metadata --format-version=1"))["packages"]
    manifests = {f"{it['name']} v{it['version']}": it["manifest_path"] for it in packages}
    return {crate: Path(manifests[crate]).parent for crate in sorted(linked)}


def notices() -> str:
    sources_by_text: dict[str, list[str]] = {}
    for crate, folder in linked_crates().items():
        files = [it for it in sorted(folder.iterdir()) if it.name.upper().startswith(NOTICE_NAMES)]
        if not files:
            sys.exit(f"{crate} has no licence file")
        for file in files:
            text = file.read_text("utf-8").strip("\n")
            sources_by_text.setdefault(text, []).append(f"{crate}: {file.name}")
    parts = ["The compiled part of gridgames holds these Rust crates, under these licences."]
    for text, sources in sources_by_text.items():
        parts += ["\n".join(["=" * 79, *sources, "=" * 79]), text]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    (ROOT / "LICENSE-CRATES.txt").write_text(notices(), "utf-8")
