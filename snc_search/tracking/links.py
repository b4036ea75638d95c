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


def file_content(run_id: str, file: str) -> str:
    return f"get-artifact?run_uuid={run_id}&path={quote(file)}"


def markdown(text: str, links: dict[str, str], pictures: dict[str, str]) -> str:
    """Links and pictures are addresses by their labels. The text stays text, whatever a user called their file."""
    plain = html.escape(re.sub(r"[\\`*_\[\]~|]", r"\\\g<0>", " ".join(text.split())), quote=False)
    linked = " · ".join(f"[{label}]({address})" for label, address in links.items())
    shown = [f"![{label}]({address})" for label, address in pictures.items()]
    return "\n\n".join(part for part in (linked, plain, *shown) if part)
