"""Results read back from the copies that a store keeps of their files, so that nothing is computed."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import networkx as nx
import pandas as pd

from snc_search.study.definition.edits import Edits
from snc_search.study.revisions import Revisions
from snc_search.study.store import Store, StoredSearch

EDITED = "edited/"  # the folder of a revision's files, so that nothing takes them for the search's own
_UNREADABLE = (OSError, ValueError, LookupError, TypeError, SyntaxError)  # the last is how XML's parser refuses a file


@dataclass(frozen=True, eq=False)
class KeptMap:
    """A search's winning network.

    Attributes:
        themes: Each document's, or 0 if it is in none. Without a report, they are not known.
        edits: What the summary says of the user's tidying, if there was any.
    """

    network: nx.Graph
    themes: list[int] | None
    edits: dict[str, Any] | None = None


def kept_map(store: Store, stored: StoredSearch, pipeline: str) -> KeptMap | None:
    """The map of a search whose winner is this pipeline, as tidied now. There is none until its work has ended."""
    maps, identity, edits = [], stored.plan.identity, Revisions(stored).current
    is_tidied = edits != Edits()
    for folder, summary in _summaries(store, identity, EDITED if is_tidied else ""):
        with suppress(*_UNREADABLE):
            if summary["edited"]["id"] == edits.id if is_tidied else summary["best"]["pipeline"] == pipeline:
                network = nx.read_graphml(folder / "network.graphml")
                maps.append(KeptMap(network, _themes(folder, summary), summary.get("edited")))
    return max(reversed(maps), key=lambda each: each.themes is not None, default=None)


def kept_clusterings(store: Store) -> list[dict[str, Any]]:
    """Each clustering's summary, the latest last."""
    return [summary for _, summary in _summaries(store, "*") if "clusters" in summary]


def _themes(folder: Path, summary: dict[str, Any]) -> list[int] | None:
    if "contenders" not in summary:  # it had no report, so any documents.csv is an earlier winner's
        return None
    return pd.read_csv(folder / "documents.csv", usecols=["community"]).community.fillna(0).astype(int).tolist()


def _summaries(store: Store, identity: str, folder: str = "") -> Iterator[tuple[Path, dict[str, Any]]]:
    paths = store.artifacts.glob(f"{identity}/*/artifacts/{folder}summary.json")
    for path in sorted(paths, key=lambda path: path.stat().st_mtime_ns):
        with suppress(*_UNREADABLE):
            yield path.parent, json.loads(path.read_bytes())
