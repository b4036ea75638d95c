"""Results read back from the copies that a store keeps of their files, so that nothing is computed."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import networkx as nx
import pandas as pd

from snc_search.study.store import Store

_UNREADABLE = (OSError, ValueError, LookupError, SyntaxError)  # the last is how XML's parser refuses a file


@dataclass(frozen=True, eq=False)
class KeptMap:
    """A search's winning network, and each document's theme: 0 if it is in none. Without a report, `themes` is None."""

    network: nx.Graph
    themes: list[int] | None


def kept_map(store: Store, identity: str, pipeline: str) -> KeptMap | None:
    """The map of a search whose winner is this pipeline. There is none until the search has ended."""
    maps = []
    for folder, summary in _summaries(store, identity):
        with suppress(*_UNREADABLE):
            if summary["best"] and summary["best"]["pipeline"] == pipeline:
                maps.append(KeptMap(nx.read_graphml(folder / "network.graphml"), _themes(folder, summary)))
    return max(reversed(maps), key=lambda each: each.themes is not None, default=None)


def kept_clusterings(store: Store) -> list[dict[str, Any]]:
    """Each clustering's summary, the latest last."""
    return [summary for _, summary in _summaries(store, "*") if "clusters" in summary]


def _themes(folder: Path, summary: dict[str, Any]) -> list[int] | None:
    if "contenders" not in summary:  # it had no report, so any documents.csv is an earlier winner's
        return None
    return pd.read_csv(folder / "documents.csv", usecols=["community"]).community.fillna(0).astype(int).tolist()


def _summaries(store: Store, identity: str) -> Iterator[tuple[Path, dict[str, Any]]]:
    paths = store.artifacts.glob(f"{identity}/*/artifacts/summary.json")
    for path in sorted(paths, key=lambda path: path.stat().st_mtime_ns):
        with suppress(*_UNREADABLE):
            yield path.parent, json.loads(path.read_bytes())
