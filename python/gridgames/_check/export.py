"""Writes the boards as `NAME.in` and `NAME.out`, the layout that online-judge-tools reads."""

import errno
import re
from contextlib import ExitStack
from pathlib import Path

from .._base.progress import progress_bar
from .._base.saving import naming
from .._base.spec import GAMES
from .problem import Cases


def export(boards: Cases, folder: Path, progress: bool) -> None:
    """Writes all the files or none. Raises `FileExistsError` if the folder holds an export."""
    digits = len(str(len(boards)))
    names = [f"{boards.problem.name}-{number:0{digits}}" for number in range(1, len(boards) + 1)]
    folder.mkdir(parents=True, exist_ok=True)
    for path in sorted(folder.iterdir()):
        if re.fullmatch(rf"({'|'.join(GAMES)})[a-z-]*-\d+\.(in|out)", path.name):
            message = "already exists, so nothing was written; give each export its own folder"
            raise FileExistsError(errno.EEXIST, message, str(path))

    with ExitStack() as on_failure, progress_bar(progress, len(boards), delay=0.5) as report:
        for number, (name, board) in enumerate(zip(names, boards, strict=True), 1):
            for suffix, text in ((".in", board), (".out", f"{boards.problem.answer(board)}\n")):
                path = folder / f"{name}{suffix}"
                with naming(path), open(path, "xb") as file:
                    on_failure.callback(path.unlink, missing_ok=True)
                    file.write(text.encode())
            report(number)
        on_failure.pop_all()
