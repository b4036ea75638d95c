"""Working on the searches that a store holds."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pandas as pd

from snc_search.analysis.comparison import Comparison
from snc_search.analysis.themes.calendar import calendar_of, periods_of
from snc_search.api.planning import Periods, periods_text
from snc_search.api.reporting import with_edits
from snc_search.api.result_folders import write_and_warn
from snc_search.api.running import reopened, write_report
from snc_search.api.workspace import Workspace
from snc_search.corpus.corpus import MODEL_LABELLED
from snc_search.errors import InputError
from snc_search.folders import Edition, refuse_overwriting, results_folder
from snc_search.report.results.analyses import Analyses, analyses_of
from snc_search.report.results.compared import Compared
from snc_search.report.results.result import Result
from snc_search.report.terminal.progress import terminal_listener
from snc_search.study.execution.cache import Cache
from snc_search.study.execution.engine import Engine
from snc_search.study.kept_results import kept_clusterings
from snc_search.study.revisions import Revisions
from snc_search.study.standings import table
from snc_search.study.store import Store
from snc_search.tracking.advice import log_advice
from snc_search.tracking.server import store_address


def searches(store: str | Path = "mlruns") -> pd.DataFrame:
    """Each search in a store, with its progress and its best pipeline so far."""
    rows = []
    for stored in Store(store).searches():
        plan, trials = stored.plan, stored.trials
        ended = "has failures" if any(row["state"] == "failed" for row in trials) else "finished"
        state = "running" if stored.running else ended if len(trials) == plan.trials else "interrupted"
        best = trials[0] if trials and trials[0]["state"] == "complete" else {}
        leader = " / ".join(best[stage] for stage in ("extractor", "measure", "detector")) if best else ""
        marks = {"supervised": best.get("supervised"), MODEL_LABELLED: plan.model_labelled}
        notes = ", ".join(mark for mark, applies in marks.items() if applies)
        rows.append([plan.name, plan.documents, state, len(trials), plan.trials, leader, best.get("j"), notes])
    return pd.DataFrame(rows, columns=["name", "documents", "state", "done", "trials", "best", "j", "notes"])


def clusterings(store: str | Path = "mlruns") -> pd.DataFrame:
    """Each clustering in a store. It has an F-measure if its documents have labels."""
    rows = [summary | {"clusters": len(summary["clusters"])} for summary in kept_clusterings(Store(store))]
    return pd.DataFrame(rows, columns=["name", "documents", "method", "clusters", "f_measure"])


def rebuild(
    name: str | None = None,
    *,
    trial: int | None = None,
    rank: int | None = None,
    typed_edges: bool = False,
    periods: Periods = None,
    width: float | None = None,
    store: str | Path = "mlruns",
    out: str | Path | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Result:
    """Write a finished search's report and exports again: the winner's, or those of the trial with a number or rank."""

    def work(engine: Engine) -> Result:
        stored = workspace.settings.store.find(name)
        stages, result = reopened(engine, workspace.settings, stored, out)
        plan = replace(
            result.plan, periods=periods_text(periods) or result.plan.periods, width=width or result.plan.width
        )
        plan.check()
        if plan.periods:
            periods_of(calendar_of(result.corpus.documents), plan.periods)
        if plan != result.plan:
            with stored.locked():
                stored.save(plan, result.corpus)
        result = replace(result, plan=replace(plan, typed_edges=typed_edges or plan.typed_edges))
        saved = Revisions(stored).all
        usual = with_edits(stages, result, saved[-1], len(saved)) if saved else result
        if (trial, rank) == (None, None) or (chosen := result.trial(trial, rank)) is usual.unedited:
            return write_report(stages, usual)
        folder = result.out if out else result.out / f"trial-{chosen.number}"
        return write_report(stages, replace(result, featured=chosen, out=folder))

    with Workspace(store, jobs=jobs) as workspace:
        return workspace.start(work).follow(progress)


def analyse(
    name: str | None = None,
    *,
    store: str | Path = "mlruns",
    out: str | Path | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Analyses:
    """The paper's analyses of a finished search. With `out`, their tables and figures are written there."""

    def work(engine: Engine) -> tuple[Analyses, Edition]:
        stages, result = reopened(engine, workspace.settings, workspace.settings.store.find(name), None)
        return engine.submit(analyses_of(stages, result)).result(), Edition(result.edition.source, "analyses")

    with Workspace(store, jobs=jobs) as workspace:
        analyses, edition = workspace.start(work).follow(progress)
    if out:
        _write(results_folder(out, ""), analyses.files(), edition, workspace.settings.store)
    return analyses


def compare(*names: str | Result, store: str | Path | None = None, out: str | Path | None = None) -> Compared:
    """Compare searches, by default all in the store, and write the page, its tables and the recommended spaces."""
    opened = Store(store or next((each.store for each in names if isinstance(each, Result)), "mlruns"))
    chosen = (
        [opened.find(getattr(each, "name", str(each))) for each in names] or opened.searches() or [opened.find(None)]
    )
    scored = [stored for stored in chosen if any(row["state"] == "complete" for row in stored.trials)]
    if not scored or (names and len(scored) < len(chosen)):
        empty = next(stored.name for stored in chosen if stored not in scored)
        raise InputError(f"{empty} has no complete trial to compare. See `snc-search list`.")
    plans = {stored.name: stored.plan for stored in scored}
    trials = {stored.name: table(stored.trials) for stored in scored}
    link = store_address(opened.root) + log_advice(opened, list(plans), Comparison(plans, trials).advice)
    destination = results_folder(out, "comparison")
    compared = Compared(plans, trials, opened.root, destination, link)
    files = compared.files()
    _write(destination, files, Edition("comparison", " ".join(files)), opened)  # so that no earlier advice is left
    return compared


def _write(folder: Path, files: dict[str, str | bytes], edition: Edition, store: Store) -> None:
    refuse_overwriting(folder, files, store.artifacts)
    with terminal_listener(progress=False) as show:
        write_and_warn(folder, files, edition, show)


def cache_size(store: str | Path = "mlruns") -> int:
    """In bytes."""
    with closing(Cache(Store(store).cache)) as cache:
        return cache.size()


def clear_cache(store: str | Path = "mlruns") -> None:
    """Results and MLflow runs stay. Whatever is needed again, by work that is running too, is computed again."""
    with closing(Cache(Store(store).cache)) as cache:
        cache.clear()
