"""Addresses within MLflow's pages, and descriptions that link to them."""

import html
import json
import re
from urllib.parse import quote

from snc_search.tracking.view import VIEW_KEY

_VIEW_QUERY = f"workflowType=machine_learning&viewStateShareKey={VIEW_KEY}"


def runs_table(experiment_ids: list[str]) -> str:
    """The runs of one experiment or of several, best first."""
    if len(experiment_ids) == 1:
        return f"#/experiments/{experiment_ids[0]}/runs?{_VIEW_QUERY}"
    if not experiment_ids:
        return ""
    chosen = quote(json.dumps(experiment_ids, separators=(",", ":")))
    return f"#/compare-experiments/s?experiments={chosen}&{_VIEW_QUERY}"


def file_page(experiment_id: str, run_id: str, file: str) -> str:
    return f"#/experiments/{experiment_id}/runs/{run_id}/artifacts/{quote(file)}".removesuffix("/")


def markdown(text: str, links: dict[str, str]) -> str:
    """The links come first, since MLflow folds the rest away. A user's text stays text."""
    linked = " · ".join(f"[{label}]({address})" for label, address in links.items())
    return "\n\n".join([f"Go straight to: {linked}", *map(_escaped, text.splitlines())])


def _escaped(line: str) -> str:
    return html.escape(re.sub(r"[\\`*_\[\]~|]", r"\\\g<0>", line), quote=False)
