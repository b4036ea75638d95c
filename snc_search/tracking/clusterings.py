"""What MLflow should hold for a clustering. That record is all that the store keeps of one."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from snc_search.codec import digest
from snc_search.tracking.privacy import local_paths
from snc_search.tracking.records import Artifacts, Link, RunRecord, Subject, versions

ABOUT = "The documents in clusters, by the chosen method and, if they have labels, by the baselines."


def clustering_subject(name: str, identity: str, dataset: str, corpus: str, model: str) -> Subject:
    return Subject(name, identity, dataset, corpus, ABOUT, local_paths([model]))


def clustering_records(
    settings: dict[str, Any], f_measures: dict[str, float], files: Artifacts, seconds: dict[str, float]
) -> list[RunRecord]:
    """A run for each method that has a time: the chosen one, which holds the files, and the baselines."""

    def record(method: str, held: Artifacts) -> RunRecord:
        return RunRecord(
            key=method,
            name=method,
            params=settings | {"method": method},
            metrics={"f_measure": f_measures[method]} if f_measures else {},
            tags={"kind": "summary" if held else "baseline", **versions()},
            content=digest(dict(held)),
            artifacts=lambda: held,
            description=f"{settings['k']} clusters by {method}" + ("." if held else ", as a baseline."),
            links=(Link("Report", method, "report.html"),),
            seconds=seconds[method],
        )

    return [record(each, files if each == settings["method"] else {}) for each in reversed(seconds)]


def stored_clusterings(artifacts: Path) -> Iterator[Subject]:
    """Each clustering in a store's folder of artifacts, the latest last."""
    for table in sorted(artifacts.glob("*/*/artifacts/clusters.csv"), key=lambda path: path.stat().st_mtime_ns):
        with suppress(OSError, ValueError):
            name = json.loads(table.with_name("summary.json").read_bytes())["name"]
            yield Subject(name, identity=table.parents[2].name, description=ABOUT)
