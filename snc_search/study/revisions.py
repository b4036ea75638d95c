"""A search's revisions: each holds all the user's edits up to then."""

from contextlib import suppress
from dataclasses import replace

import msgspec
from filelock import FileLock

from snc_search.corpus.corpus import Corpus
from snc_search.errors import InputError, SncSearchError, StoreError
from snc_search.files import write_atomically
from snc_search.study.definition.edits import Edits
from snc_search.study.store import Store, StoredSearch

SHARED_TEXTS = 0.8


class Revisions:
    """Hold `lock` from reading the current edits to saving the next, so that none made meanwhile is lost."""

    def __init__(self, stored: StoredSearch) -> None:
        self._path = stored.folder / "revisions.json"
        self.lock = FileLock(stored.folder / "revisions.lock")

    @property
    def all(self) -> list[Edits]:
        if not self._path.exists():
            return []
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=list[Edits])
        except (OSError, msgspec.DecodeError) as error:
            raise StoreError(f"Cannot read the edits in {self._path}: {error}. Restore or remove it.") from error

    @property
    def current(self) -> Edits:
        return [Edits(), *self.all][-1]

    def add(self, edits: Edits) -> None:
        if edits != self.current:
            self._save([*self.all, edits])

    def undo(self) -> None:
        if not self.all:
            raise InputError("There is no edit to undo.")
        self._save(self.all[:-1])

    def _save(self, revisions: list[Edits]) -> None:
        write_atomically(self._path, msgspec.json.format(msgspec.json.encode(revisions)))


def earlier_edits(store: Store, new: StoredSearch, corpus: Corpus) -> tuple[str, Edits] | None:
    """The name and edits of the latest search that this one repeats with more papers."""
    texts, plan = {each.text for each in corpus.documents}, new.plan
    for stored in reversed(store.searches()):
        with suppress(SncSearchError):  # a damaged search has nothing to hand on
            if (edits := Revisions(stored).current) == Edits():
                continue
            before = {each.text for each in stored.corpus.documents}
            has_grown = len(texts) > len(before) and len(texts & before) >= SHARED_TEXTS * len(before)
            if has_grown and replace(stored.plan, corpus=plan.corpus).definition == plan.definition:
                added = tuple(each for each in edits.added if each not in edits.refilled)
                # The other edits belong to the old map.
                kept = Edits(edits.rules, added, edits.names, refused=edits.refused)
                return (stored.name, kept) if kept != Edits() else None
    return None
