"""Three libraries, imported without the companions that they would load just because those are installed.

That spares each worker about three seconds, a third of a classic search. It is done only in our own workers, which
run one task at a time: a user's process may need the companions.
"""

import sys
from importlib import import_module
from typing import Any

COMPANIONS = {"spacy": ["torch"], "nltk.stem": ["scipy.stats", "sklearn"], "igraph": ["matplotlib"]}

_in_worker = False


def skip_companions() -> None:
    global _in_worker
    _in_worker = True


def import_alone(name: str) -> Any:
    hidden = [each for each in COMPANIONS[name] if _in_worker and each not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        return import_module(name)
    finally:
        for each in hidden:
            del sys.modules[each]
