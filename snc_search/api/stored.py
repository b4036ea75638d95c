"""Working on the searches that a store holds."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pandas as pd

from snc_search.api.running import Setup, reopened, report_on, write_and_warn
from snc_search.corpus.corpus import MODEL_LABELLED
from snc_search.errors import InputError
from snc_search.folders import Edition, refuse_overwriting, results_folder
from snc_search.report.analyses import Analyses, analyses_of
from snc_search.report.compared import Compared
from snc_search.report.result import Result
from snc_search.report.terminal import WarningsOnly
from snc_search.study.cache import Cache
from snc_search.study.standings import table
from snc_search.study.store import Store
from snc_search.tracking.database import experiment_ids
from snc_search.tracking.links import USUAL_ADDRESS, runs_table


def searches(store: str | Path = "mlruns") -> pd.DataFrame:
    """Each search in a store, with its progress and its best pipeline so far."""
    rows = []
    for saved in Store(store).searches():
        plan, trials = saved.plan, saved.trials
        ended = "has failures" if any(row["state"] == "failed" for row in trials) else "finished"
        state = "running" if saved.running else ended if len(trials) == plan.trials else "interrupted"
        best = trials[0] if trials and trials[0]["state"] == "complete" else {}
        leader = " / ".join(best[stage] for stage in ("extractor", "measure", "detector")) if best else ""
        marks = {"supervised": best.get("supervised"), MODEL_LABELLED: plan.model_labelled}
        notes = ", ".join(mark for mark, applies in marks.items() if applies)
        rows.append([plan.name, plan.documents, state, len(trials), plan.trials, leader, best.get("j"), notes])
    return pd.DataFrame(rows, columns=["name", "documents", "state", "done", "trials", "best", "j", "notes"])


def rebuild(
    name: str | None = None,
    *,
    trial: int | None = None,
    rank: int | None = None,
    typed_edges: bool = False,
    store: str | Path = "mlruns",
    out: str | Path | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Result:
    """Write a finished search's report and exports again: the winner's, or those of the trial with a number or rank."""
    setup = Setup(Store(store), out, jobs, progress)
    with reopened(setup.store.find(name), setup) as (stages, result):
        chosen = [each for each in result.standings if trial in (None, each.number) and rank in (None, each.rank)]
        if not chosen:
            last = len(result.standings)
            raise InputError(f"There is no such trial: --trial runs from 0 to {last - 1}, and --rank from 1 to {last}.")
        if (outcome := chosen[0].outcome).state != "complete":
            raise InputError(f"That trial has no map. It was {outcome.state}: {outcome.reason}.")
        folder = result.out if out or chosen[0].rank == 1 else result.out / f"trial-{chosen[0].number}"
        result = replace(result, plan=replace(result.plan, typed_edges=True)) if typed_edges else result
        return report_on(stages, result, chosen[0], folder)


def analyse(
    name: str | None = None,
    *,
    store: str | Path = "mlruns",
    out: str | Path | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Analyses:
    """The paper's analyses of a finished search. With `out`, their tables and figures are written there."""
    setup = Setup(Store(store), None, jobs, progress)
    with reopened(setup.store.find(name), setup) as (stages, result):
        analyses = stages.engine.submit(analyses_of(stages, result)).result()
    if out:
        _write(results_folder(out, ""), analyses.files(), Edition(result.edition.source, "analyses"), setup.store)
    return analyses


def compare(*names: str | Result, store: str | Path | None = None, out: str | Path | None = None) -> Compared:
    """Compare searches, by default all in the store, and write comparison.html and comparison.csv."""
    opened = Store(store or next((each.store for each in names if isinstance(each, Result)), "mlruns"))
    chosen = (
        [opened.find(getattr(each, "name", str(each))) for each in names] or opened.searches() or [opened.find(None)]
    )
    scored = [saved for saved in chosen if any(row["state"] == "complete" for row in saved.trials)]
    if not scored or (names and len(scored) < len(chosen)):
        empty = next(saved.name for saved in chosen if saved not in scored)
        raise InputError(f"{empty} has no complete trial to compare. See `snc-search list`.")
    plans = {saved.name: saved.plan for saved in scored}
    link = USUAL_ADDRESS + runs_table(experiment_ids(opened.root), list(plans))
    destination = results_folder(out, "comparison")
    compared = Compared(plans, {saved.name: table(saved.trials) for saved in scored}, opened.root, destination, link)
    _write(destination, compared.files(), Edition("comparison"), opened)
    return compared


def _write(folder: Path, files: dict[str, str | bytes], edition: Edition, store: Store) -> None:
    refuse_overwriting(folder, files, store.artifacts)
    write_and_warn(folder, files, edition, WarningsOnly())


def cache_size(store: str | Path = "mlruns") -> int:
    """In bytes."""
    with closing(Cache(Store(store).cache)) as cache:
        return cache.size()


def clear_cache(store: str | Path = "mlruns") -> None:
    """Results and MLflow runs stay. Whatever is needed again, by work that is running too, is computed again."""
    with closing(Cache(Store(store).cache)) as cache:
        cache.clear()
