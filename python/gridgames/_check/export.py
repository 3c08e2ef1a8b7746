"""Writes the boards as `NAME.in` and `NAME.out`, the layout that online-judge-tools reads."""

import errno
import re
from collections.abc import Callable
from pathlib import Path

from .._base.game import Game
from .._base.saving import naming
from .._base.spec import specs
from .cases import Cases


def export(boards: Cases, folder: Path, report: Callable[[int], object]) -> None:
    """Writes all the files or none. Raises `FileExistsError` if the folder holds an export."""
    digits = len(str(len(boards)))
    names = [f"{boards.problem.name}-{number:0{digits}}" for number in range(1, len(boards) + 1)]
    folder.mkdir(parents=True, exist_ok=True)
    problems = "|".join(name for spec in specs(Game) for name in spec.problems)
    for path in sorted(folder.iterdir()):
        if re.fullmatch(rf"({problems})-\d+\.(in|out)", path.name):
            message = "already exists, so nothing was written; give each export its own folder"
            raise FileExistsError(errno.EEXIST, message, str(path))

    written: list[Path] = []
    try:
        for number, (name, board) in enumerate(zip(names, boards, strict=True), 1):
            for suffix, text in ((".in", board), (".out", f"{boards.problem.answer(board)}\n")):
                path = folder / f"{name}{suffix}"
                with naming(path), open(path, "xb") as file:
                    written.append(path)
                    file.write(text.encode())
            report(number)
    except BaseException:
        for path in written:
            path.unlink(missing_ok=True)
        raise
