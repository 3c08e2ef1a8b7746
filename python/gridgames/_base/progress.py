"""Progress bars."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(
    shown: bool, total: int | None, *, done: int = 0, delay: float = 0, label: str = ""
) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with the number of boards done. The bar shows after `delay` seconds.

    It is text on standard error, in a notebook too: a widget would not be saved with the notebook.
    A bar with a `label` is for one step of a longer job: it may stop short, and is then removed.
    """
    if not shown:
        yield lambda _: None
        return
    import threading

    from tqdm import tqdm

    # tqdm's own lock is multiprocessing's: making it would fix the start method.
    own = type("Bar", (tqdm,), {"_lock": threading.RLock(), "monitor_interval": 0})
    scaled = not label and (total is None or total >= 10_000)
    with own(
        desc=label,
        total=total,
        initial=done,
        unit=" boards",
        unit_scale=scaled,
        delay=delay,
        miniters=1,
        leave=not label,
    ) as bar:
        yield lambda done: bar.update(done - bar.n)
