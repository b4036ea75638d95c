"""The HTML pages: single files that make no request."""

from base64 import b64encode
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from snc_search.analysis.ablation import ablation_table
from snc_search.analysis.resampling import firmness
from snc_search.files import printable
from snc_search.report.html.papers import heading
from snc_search.report.html.report_views import directions
from snc_search.report.html.views import View, explorer_data
from snc_search.report.results import methods_paragraph as methods
from snc_search.report.results.map_tables import LISTED_DOCUMENTS
from snc_search.report.results.notes import NO_THEMES
from snc_search.report.results.result import Result

TEMPLATES = Path(__file__).parent / "templates"
MOST_ROWS = 500


def render(template: str, folder: Path = TEMPLATES, /, **values: Any) -> str:
    """A template in another folder can use ours too."""
    return printable(_environment(folder).get_template(template).render(**values))


@cache
def _environment(folder: Path) -> Environment:
    loader = FileSystemLoader([folder, TEMPLATES])
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.globals["inline"] = lambda name: Markup(loader.get_source(environment, name)[0])
    environment.filters["figure"] = lambda value, digits=3: "" if pd.isna(value) else f"{value:.{digits}f}"
    environment.filters["share"] = lambda value, digits=0: "" if pd.isna(value) else f"{value:.{digits}%}"
    environment.filters["whole"] = lambda value: "" if pd.isna(value) else f"{value:,.0f}"
    environment.filters["probability"] = lambda value: "< 0.001" if value < 0.001 else f"{value:.3f}"
    environment.filters["base64"] = lambda content: b64encode(content).decode()
    environment.filters["heading"] = heading
    return environment


def report_page(result: Result, views: list[View], figures: dict[str, bytes], files: list[str]) -> str:
    """The first view is the main map. `files` names all that lie beside the page."""
    assert result.evidence and result.review
    tables = {
        name: table.astype(object).where(table.notna(), None).to_dict("records")
        for name, table in result.tables.items()
        if name not in ("documents", "terms", "vertices", "edges")
    }
    return render(
        "report.html",
        result=result,
        data=explorer_data(views, result.corpus.documents),
        tables=tables,
        figures=figures,
        files=files,
        most_rows=MOST_ROWS,
        themes=_themes(result, tables["communities"]),
        retracted=sum(each.retracted for each in result.corpus.documents),
        no_themes=NO_THEMES,
        score="J" if "j" in result.featured.metrics else "Objective",
        contenders={each.trial.rank: each for each in result.evidence.contenders},
        ablation=ablation_table(result.evidence.ablation, result.plan.conditions).to_dict("records"),
        methods=methods,
    )


def _themes(result: Result, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The rows of the table of themes, with what else the page says of each."""
    assert result.review
    themes, changes, assignment = [], directions(result), result.review.findings.assignment
    for row, theme in zip(rows, result.review.drawing.communities, strict=True):
        members = (result.corpus.documents[each] for each in assignment.documents(theme.number - 1))
        sound = [each for each in members if not each.retracted]
        cited = sorted((each for each in sound if each.citations), key=lambda each: -(each.citations or 0))
        examples = {"typical": sound[:LISTED_DOCUMENTS], "cited": cited[:LISTED_DOCUMENTS]}
        more = {"mark": theme.mark, "firmness": firmness(row["stability"]), "direction": changes.get(theme.number)}
        themes.append(row | vars(theme) | examples | more)
    return themes
