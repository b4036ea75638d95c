"""The folder that holds every search's plan, corpus and results, the cache and the MLflow record."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock, Timeout

from snc_search.corpus.corpus import Corpus
from snc_search.errors import InputError, SncSearchError, StoreError, unknown, unwritable
from snc_search.files import write_atomically
from snc_search.study.definition.plan import FORMAT, Plan, default_name
from snc_search.study.migration import migrated


class Store:
    def __init__(self, root: str | Path) -> None:
        self.root = Path(root).expanduser().resolve()
        self.cache = self.root / "cache" / "stages.db"
        self.artifacts = self.root / "artifacts"
        self._marker = self.root / "store.json"
        if self.root.is_file():
            raise InputError(f"The store {self.root} is a file. Give --store a folder.")
        if self._marker.exists() and (found := _read(self._marker, dict).get("format")) not in range(1, FORMAT + 1):
            raise InputError(
                f"{self.root} has store format {found}, and this release reads up to {FORMAT}. Upgrade snc-search."
            )

    def create(self) -> None:
        write_atomically(self._marker, msgspec.json.encode({"format": FORMAT}))

    def searches(self) -> list[StoredSearch]:
        """Every search, the most recently run last."""
        plans = sorted(self.root.glob("searches/*/plan.json"), key=lambda path: path.stat().st_mtime_ns)
        return [StoredSearch(path.parent) for path in plans]

    def find(self, name: str | None) -> StoredSearch:
        """A search by name, or the latest."""
        searches = {stored.name: stored for stored in self.searches()}
        if not searches:
            raise InputError(f"There is no search in {self.root}. Start one with `snc-search run`, or give --store.")
        if name is not None and name not in searches:
            raise unknown("search", name, searches)
        return searches[name or list(searches)[-1]]

    def name_for(self, plan: Plan) -> str:
        """The name that the same search got here before, perhaps from another release, or else a new one."""
        for stored in self.searches():
            with suppress(SncSearchError):  # a damaged search, or one whose plug-in is gone, is another search
                earlier = stored.plan
                is_same = earlier.corpus == plan.corpus and earlier.definition == plan.definition
                if is_same and stored.name == default_name(plan.dataset, earlier.identity):
                    return stored.name
        return default_name(plan.dataset, plan.identity)

    @contextmanager
    def claim(self, plan: Plan, corpus: Corpus) -> Iterator[StoredSearch]:
        """Save a search's definition, and keep other processes off it."""
        if not re.fullmatch(r"\w([\w .+-]{0,98}\w)?", plan.name):
            raise InputError(
                f"The name {plan.name!r} must be up to 100 letters and digits, with . _ + - or spaces inside."
            )
        stored = StoredSearch(self.root / "searches" / plan.name)
        with stored.locked():
            earlier = stored.plan if (stored.folder / "plan.json").exists() else plan
            if earlier.definition != plan.definition:
                raise InputError(
                    f"The name {plan.name!r} belongs to a search with another corpus, space, size or seed. "
                    f"Choose another --name, or carry that one on with `snc-search resume {plan.name}`."
                )
            self.create()
            kept = replace(plan, identity=earlier.identity, conditions=earlier.conditions)
            stored.save(replace(kept, trials=max(plan.trials, earlier.trials)), corpus)
            yield stored


@dataclass(frozen=True)
class StoredSearch:
    """One search's folder."""

    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def plan(self) -> Plan:
        path = self.folder / "plan.json"
        try:
            plan = msgspec.convert(migrated(_read(path, dict[str, Any])), Plan)
        except (msgspec.ValidationError, LookupError) as error:
            raise _damaged(path, error) from error
        return plan if plan.store == str(self.folder.parents[1]) else replace(plan, out="", server="")

    @property
    def corpus(self) -> Corpus:
        return _read(self.folder / "corpus.json.gz", Corpus)

    @property
    def trials(self) -> list[dict[str, Any]]:
        """The rows of the trials that have ended, in rank order."""
        path = self.folder / "trials.json"
        return _read(path, list[dict[str, Any]]) if path.exists() else []

    @property
    def running(self) -> bool:
        return is_held(self.folder / "lock")

    def wait_while_running(self, seconds: float) -> None:
        with suppress(OSError), FileLock(self.folder / "lock", timeout=seconds):
            pass

    def save(self, plan: Plan, corpus: Corpus) -> None:
        write_atomically(self.folder / "corpus.json.gz", gzip.compress(msgspec.json.encode(corpus), 1))
        write_atomically(self.folder / "plan.json", msgspec.json.format(msgspec.json.encode(plan)))

    def save_trials(self, rows: list[dict[str, Any]]) -> None:
        write_atomically(self.folder / "trials.json", msgspec.json.encode(rows))

    @contextmanager
    def locked(self) -> Iterator[None]:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            held = FileLock(self.folder / "lock").acquire(timeout=0.5)
        except Timeout:
            raise InputError(
                f"The search {self.name!r} is already running in another process. "
                "Wait for it, or stop it and run this again; `snc-search list` shows its progress."
            ) from None
        except OSError as error:
            raise unwritable(self.folder, error.strerror) from error
        with held:
            yield


def is_held(lock: Path) -> bool:
    try:
        with FileLock(lock).acquire(timeout=0):
            return False
    except OSError as error:
        return isinstance(error, Timeout)


def _read[T](path: Path, kind: type[T]) -> T:
    try:
        content = path.read_bytes()
        return msgspec.json.decode(gzip.decompress(content) if path.suffix == ".gz" else content, type=kind)
    except (OSError, EOFError, zlib.error, UnicodeError, msgspec.DecodeError) as error:
        raise _damaged(path, error) from error


def _damaged(path: Path, cause: Exception) -> StoreError:
    return StoreError(f"Cannot read {path}: {cause}. Remove it, and run the search's first command again.")
