"""The judge gave a program a large stack. Each system has its own way to do that."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# More would let an endless recursion on every core fill a laptop's memory.
_WANTED = 256 << 20
_USUAL = 8 << 20
_changing_limit = threading.Lock()

if sys.platform == "win32":
    LINKER_FLAGS = [f"-Wl,--stack={_WANTED}"]
elif sys.platform == "darwin":
    LINKER_FLAGS = [f"-Wl,-stack_size,{_WANTED:#x}"]
else:
    LINKER_FLAGS: list[str] = []

if sys.platform == "linux":
    import resource

    def stack_bytes() -> int:
        """The stack of a program that was not linked with `LINKER_FLAGS`."""
        most = resource.getrlimit(resource.RLIMIT_STACK)[1]
        return _WANTED if most == resource.RLIM_INFINITY else min(most, _WANTED)

    @contextmanager
    def large_stack() -> Iterator[None]:
        """A child takes the limit from this process. `preexec_fn` is not safe with threads."""
        with _changing_limit:
            own, most = resource.getrlimit(resource.RLIMIT_STACK)
            resource.setrlimit(resource.RLIMIT_STACK, (stack_bytes(), most))
            try:
                yield
            finally:
                resource.setrlimit(resource.RLIMIT_STACK, (own, most))
else:

    def stack_bytes() -> int:
        return _USUAL

    @contextmanager
    def large_stack() -> Iterator[None]:
        yield
