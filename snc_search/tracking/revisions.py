"""A search's map after a user's edits, as a run beside the search's trials."""

from collections.abc import Mapping
from typing import Any

from snc_search.codec import digest
from snc_search.study.definition.plan import Plan
from snc_search.study.kept_results import EDITED
from snc_search.tracking.records import Artifacts, RunRecord, map_links
from snc_search.tracking.search_records import params_of, provenance
from snc_search.tracking.tracker import Tracker


def log_revision(
    tracker: Tracker,
    plan: Plan,
    name: str,
    sentence: str,
    params: Mapping[str, Any],
    metrics: Mapping[str, float],
    files: Artifacts,
) -> None:
    """Log an edited map in its search's experiment, marked as edited. It has no rank, so the winner stays first.

    The same name and parameters are the same run, whose sentence, metrics and files are brought up to date. A named
    server gets everything but the files with texts, so keep titles and quotations out of the rest.

    Args:
        tracker: An open `Tracker` of `search_subject(plan)`.
        sentence: What was edited, in plain text.
        params: What tells this revision from others. The search's conditions are added.
    """
    key = digest("revision", name, dict(params))
    record = RunRecord(
        key=key,
        name=f"edited: {name}",
        params=params_of(plan) | dict(params),
        metrics={metric: value for metric, value in metrics.items() if metric != "rank"},
        tags={"kind": "revision", "edited": "True", **provenance(plan)},
        content=digest(dict(files)),
        artifacts=lambda: {EDITED + file: content for file, content in files.items()},
        description=f"An edited map, which is not ranked. {sentence}",
        links=map_links(key, EDITED),
    )
    tracker.sync("revisions", [record], final=False)
