"""Importing a library without the optional companions that it would load just because they are installed."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

OWN_PROCESS = "SNC_SEARCH_WORKER"


@contextmanager
def without(*modules: str) -> Iterator[None]:
    """Hide modules from the imports within. Only in our own workers: a user's process may need them there."""
    hidden = [name for name in modules if name not in sys.modules and os.environ.get(OWN_PROCESS)]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]
