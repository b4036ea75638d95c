"""What a server may have: never this machine's paths, and texts only if the user has shared them."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from snc_search.tracking.records import Artifacts, RunRecord

# These hold figures and the maps' phrases alone. Even a document's id may be its title, or a person's name.
STAGE_FILES = {"term-term.csv", "network.csv", "communities.csv"}
RESULT_FILES = {
    *("trials.csv", "summary.json", "contenders.csv", "vertices.csv", "clusters.csv"),
    *("network.graphml", "network.gexf", "vosviewer.json"),
    *("trends.csv", "timeline.csv", "groups.csv", "group-phrases.csv", "periods.csv", "flows.csv"),
    *("records.csv", "references.bib"),
}
FIGURES = (".svg", ".png", ".pdf")


def local_paths(settings: Iterable[Any]) -> tuple[str, ...]:
    """The values that name a place on this machine, such as a model's folder. The longest comes first."""
    nested = {value for value in settings if isinstance(value, str) and len(Path(value).parts) > 1}
    paths = (each for each in nested if Path(each).is_absolute() or each.startswith(("~", ".")) or Path(each).exists())
    return tuple(sorted(paths, key=len, reverse=True))


def without_paths(record: RunRecord, paths: tuple[str, ...]) -> RunRecord:
    """A folder is called by its last name alone."""

    def shortened(value: Any) -> str:
        text = str(value)
        for path in paths:
            text = text.replace(path, Path(path).name)
        return text

    params, tags = ({key: shortened(value) for key, value in each.items()} for each in (record.params, record.tags))
    return replace(record, params=params, tags=tags, description=shortened(record.description))


def without_texts(record: RunRecord, paths: tuple[str, ...]) -> RunRecord:
    def artifacts() -> Artifacts:
        files = record.artifacts()
        return {name: files[name] for name in files if _is_allowed(record, name) and not _mentions(files[name], paths)}

    tags = record.tags | {"reason": "see the store"} if record.failed else record.tags
    return replace(record, tags=tags, content=f"without texts/{record.content}", artifacts=artifacts)


def _is_allowed(record: RunRecord, file: str) -> bool:
    if record.tags["kind"] == "stage":  # its communities.csv has phrases, while that of the results has titles
        return file in STAGE_FILES
    if file == "trials.csv" and record.metrics.get("failed_trials"):  # an error's message may quote a text
        return False
    return Path(file).name in RESULT_FILES or file.endswith(FIGURES)


def _mentions(content: str | bytes, paths: tuple[str, ...]) -> bool:
    text = content if isinstance(content, str) else content.decode(errors="ignore")
    return any(path in text or json.dumps(path)[1:-1] in text for path in paths)
