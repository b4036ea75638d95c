"""The HTML pages: single files that make no request."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from snc_search.analysis.ablation import ablation_table
from snc_search.analysis.resampling import firmness
from snc_search.files import printable
from snc_search.report.html.views import View
from snc_search.report.results.methods_paragraph import methods_paragraph, references
from snc_search.report.results.result import Result

TEMPLATES = Path(__file__).parent / "templates"
MOST_ROWS = 500


def render(template: str, **values: Any) -> str:
    return printable(_environment().get_template(template).render(**values))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.globals["inline"] = lambda name: Markup((TEMPLATES / name).read_text(encoding="utf-8"))
    environment.filters["figure"] = lambda value, digits=3: "" if pd.isna(value) else f"{value:.{digits}f}"
    environment.filters["share"] = lambda value: f"{value:.0%}"
    return environment


def report_page(result: Result, views: dict[str, View]) -> str:
    """The first view is the featured trial's."""
    assert result.evidence
    stability, documents = result.evidence.stability, result.corpus.documents
    parts = (sources for view in views.values() for sources in (*view.vertices, *view.edges, *view.communities))
    cited = sorted({document for sources in parts for document, _ in sources.shown})
    data = {
        "views": [{"name": name} | msgspec.to_builtins(view) for name, view in views.items()],
        "survival": {"edges": stability.edges.tolist(), "communities": stability.communities.tolist()},
        "documents": {i: [documents[i].title[:200], documents[i].id[:80], documents[i].year] for i in cited},
    }
    return render(
        "report.html",
        result=result,
        data=data,
        score="J" if "j" in result.featured.metrics else "Objective",
        describe=result.plan.space.describe,
        trials=result.standings[:MOST_ROWS],
        contenders={each.trial.rank: each for each in result.evidence.contenders},
        ablation=ablation_table(result.evidence.ablation, result.plan.conditions).to_dict("records"),
        communities=zip(next(iter(views.values())).drawing.communities, stability.themes, strict=True),
        firmness=firmness,
        firm_edges=int((stability.edges >= 0.5).sum()),
        methods=" ".join(methods_paragraph(result)),
        citation=" ".join(references(result)),
    )
