"""From a finished ranking to the report: the user's edits, the evidence, the findings and the files."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace

from snc_search.analysis.chance import chance_of
from snc_search.analysis.evidence import gather_evidence
from snc_search.analysis.tidying import names_by_theme, tidied
from snc_search.api.events import Mapped
from snc_search.errors import InputError
from snc_search.files import printable
from snc_search.report.html.report_views import MAIN, report_views
from snc_search.report.html.views import View
from snc_search.report.map.drawing import USER, Drawing, unplaced
from snc_search.report.map.redrawing import like
from snc_search.report.results.figure_files import figures_of
from snc_search.report.results.report_files import report_files
from snc_search.report.results.result import Result
from snc_search.report.results.review import Review, drawn, review_of
from snc_search.study.definition.edits import Edits
from snc_search.study.execution.events import Note, Progress
from snc_search.study.execution.stages import Stages
from snc_search.study.revisions import Revisions, earlier_edits
from snc_search.study.store import Store, StoredSearch


def with_edits(stages: Stages, result: Result, edits: Edits, revision: int = 0) -> Result:
    """The result whose featured map is the edited one. The ranking stays as the search found it."""
    base = result.trial(edits.trial, None)
    found = stages.engine.submit(tidied(stages, base.outcome, edits)).result()
    featured = replace(base, outcome=found.outcome, metrics=found.outcome.metrics(found.stages.conditions))
    featured = featured if edits.changes_network else base
    return replace(
        result,
        featured=featured,
        edits=edits,
        applied_edits=found.applied,
        revision=revision,
        unmatched=found.unmatched,
    )


def with_stored_edits(stages: Stages, result: Result, store: Store, stored: StoredSearch) -> Result:
    """A search that only adds papers to an edited one starts with that one's edits."""
    revisions, is_new = Revisions(stored), not (stored.folder / "study.log").exists()
    if is_new and not revisions.all and (earlier := earlier_edits(store, stored, result.corpus)):
        name, edits = earlier
        try:
            with_edits(stages, result, edits)
            revisions.add(edits)
            said = (
                f"Your edits of {name} carry over, as far as they fit this map. Undo (`tidy --undo`) takes them back."
            )
        except InputError as error:
            said = f"Your edits of {name} do not carry over. {error}"
        stages.engine.emit(Note(said, important=True))
    saved = revisions.all
    return with_edits(stages, result, saved[-1], len(saved)) if saved else result


def announce_map(stages: Stages, result: Result) -> Drawing:
    """At once, since a map never waits for its evidence."""
    drawing = stages.engine.submit(drawing_for(stages, result)).result()
    stages.engine.emit(Mapped([View(MAIN, drawing)], result))
    return drawing


async def drawing_for(stages: Stages, result: Result) -> Drawing:
    """An edited map keeps the places and colours of the unedited one."""
    outcome, edits = result.featured.outcome, result.edits
    drawing = await drawn(stages, result.corpus, result.unedited.outcome)
    if edits.changes_network or edits.moved:
        years = [document.year for document in result.corpus.documents]
        drawing = like(unplaced(outcome, years), drawing, {key: [x, y] for key, x, y in edits.moved})
    names = names_by_theme(outcome, edits.names)
    themes = [
        replace(each, name=printable(names[i].name), named_by=names[i].model or USER) if i in names else each
        for i, each in enumerate(drawing.communities)
    ]
    return replace(drawing, communities=themes)


async def reported(stages: Stages, result: Result) -> tuple[Result, Mapping[str, str | bytes]]:
    stages.engine.emit(Progress("Report", 0, 2))
    outcome = result.featured.outcome  # which may have typed edges by now
    edited = replace(await tidied(stages, result.unedited.outcome, result.edits), outcome=outcome)

    async def review() -> Review:
        return await review_of(edited, result.corpus, await drawing_for(stages, result), result.plan.periods)

    found, evidence, chance = await asyncio.gather(
        review(),
        gather_evidence(stages, result.standings, outcome, result.edits),
        chance_of(stages, outcome, result.edits.themes),
    )
    result = replace(result, evidence=evidence, chance=chance, review=found)
    stages.engine.emit(Progress("Report", 1, 2))

    async def shown() -> list[View]:
        views = await report_views(edited, result)
        stages.engine.emit(Mapped(views, result))
        return views

    views, figures = await asyncio.gather(shown(), figures_of(stages, result))
    files = {**result.files(), **figures, **await report_files(stages, result, views, figures)}
    stages.engine.emit(Progress("Report", 2, 2))
    return result, files
