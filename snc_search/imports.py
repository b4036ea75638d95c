"""Importing a library without the optional companions that it would load just because they are installed."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_own_process = False


def claim_process() -> None:
    """Say that this process is the command's or a worker's, and so may be tuned for snc-search alone."""
    global _own_process
    _own_process = True
    gc.set_threshold(100_000)  # imports make many objects and little garbage


@contextmanager
def without(*modules: str) -> Iterator[None]:
    """Hide modules from the imports within. Only in our own processes: a user's may need them there."""
    hidden = [name for name in modules if name not in sys.modules and _own_process]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]
