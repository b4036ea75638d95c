"""A report's tables, exports and page. The page is cached like any stage, so a finished search does not redo it."""

from snc_search.corpus.thesaurus import COLUMNS
from snc_search.files import csv_text, frame_csv
from snc_search.report.html.pages import report_page
from snc_search.report.html.views import View
from snc_search.report.results import exports
from snc_search.report.results.figure_files import FIGURE_FILES
from snc_search.report.results.methods_paragraph import bibtex, methods_markdown
from snc_search.report.results.result import Result
from snc_search.report.results.tables import TABLES
from snc_search.study.execution.keys import key_of
from snc_search.study.execution.stages import Stages

REPORT_FILES = (
    *("report.html", "network.gexf", "vosviewer.json", "contenders.csv", "methods.md", "references.bib"),
    "edits.csv",
    *(f"{name}.csv" for name in TABLES),
    *FIGURE_FILES,
)


async def report_files(
    stages: Stages, result: Result, views: list[View], figures: dict[str, bytes]
) -> dict[str, bytes]:
    assert result.review
    contenders = result.summary["contenders"]
    texts = {
        **{f"{name}.csv": frame_csv(table) for name, table in result.tables.items() if len(table)},
        "contenders.csv": csv_text(list(contenders[0]), (list(each.values()) for each in contenders)),
        "network.gexf": exports.gexf(result.review.outcome, result.review.drawing),
        "vosviewer.json": exports.vosviewer(result.review.drawing),
        "methods.md": methods_markdown(result),
        "references.bib": bibtex(result),
    }
    if rules := [each for each in result.edits.rules if each[0] not in result.unmatched]:
        texts["edits.csv"] = csv_text(COLUMNS, rules)
    content = result.plan.identity, result.plan.dataset, result.plan.command, result.files(), texts, figures
    key = key_of("report", content, stages.corpus.text_key)

    async def page() -> str:
        return report_page(result, views, figures, [*result.files(), *texts, *figures])

    texts["report.html"] = await stages.engine.node(key, str, page)
    return {name: content.encode() for name, content in texts.items()}
