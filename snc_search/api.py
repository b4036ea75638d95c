"""The Python interface: the one place that wires the parts together."""

import re
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from snc_search.corpus.corpus import Corpus
from snc_search.corpus.loading import load
from snc_search.errors import InputError, SncSearchError
from snc_search.files import write_atomically
from snc_search.report.result import Result
from snc_search.report.terminal import Bars
from snc_search.study.cache import Cache
from snc_search.study.codec import digest
from snc_search.study.engine import Engine
from snc_search.study.pipeline import Conditions
from snc_search.study.plan import Plan
from snc_search.study.processes import Process, default_jobs
from snc_search.study.progress import Progress
from snc_search.study.sampling import Study
from snc_search.study.search import run_study
from snc_search.study.space import load_space
from snc_search.study.stages import Stages
from snc_search.study.store import Status, Store
from snc_search.study.workers import Workers
from snc_search.tracking.records import records

Names = str | Iterable[str] | None


def search(
    corpus: Any,
    *,
    space: str | Path | Mapping[str, Any] = "default",
    extractors: Names = None,
    selections: Names = None,
    measures: Names = None,
    detectors: Names = None,
    vertices: int = Conditions.vertices,
    edges: int = Conditions.edges,
    seed: int = Conditions.seed,
    null_models: int = Conditions.null_models,
    name: str | None = None,
    store: str | Path = "mlruns",
    out: str | Path | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Result:
    """Try every pipeline of a space on a corpus, and return the ranking and the best network.

    The same call again resumes the search. The arguments are the options of `snc-search run`.

    Raises:
        InputError: The corpus, the space or an option cannot be used.
        SncSearchError: No trial could complete, or the store cannot be written.
    """
    chosen = load_space(space)
    axes = {"extractor": extractors, "selection": selections, "measure": measures, "detector": detectors}
    for stage, names in axes.items():
        chosen = chosen if names is None else chosen.with_axis(stage, names)
    texts = load(corpus)
    conditions = Conditions(vertices, edges, seed, null_models)
    plan = Plan("", texts.name, digest(texts.documents), len(texts.documents), chosen, conditions)
    stem = re.sub(r"[^\w.+-]+", "-", texts.name)[:60].strip(".+-") or "corpus"
    return _run(
        replace(plan, name=name or f"{stem}-{plan.identity[:6]}"), texts, Store(store), out, jobs, progress
    )


def resume(
    name: str | None = None,
    *,
    store: str | Path = "mlruns",
    out: str | Path | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Result:
    """Carry on a search, by default the latest, from the store alone. A finished one is just opened."""
    saved = Store(store).find(name)
    plan = saved.plan
    earlier = plan.out if plan.out and Path(plan.out).is_dir() else None
    return _run(plan, saved.corpus, Store(store), out or earlier, jobs, progress)


def searches(store: str | Path = "mlruns") -> pd.DataFrame:
    """Each search in a store, with its progress and its best pipeline so far."""
    rows = []
    for saved in Store(store).searches():
        plan, status = saved.plan, saved.status
        ended = "has failures" if status.failed else "finished"
        state = "running" if saved.running else ended if status.finished else "interrupted"
        best = status.best or {}
        leader = " / ".join(best[stage] for stage in ("extractor", "measure", "detector")) if best else ""
        rows.append([plan.name, plan.documents, state, status.done, plan.trials, leader, best.get("j")])
    return pd.DataFrame(rows, columns=["name", "documents", "state", "done", "trials", "best", "j"])


def _run(
    plan: Plan, corpus: Corpus, store: Store, out: str | Path | None, jobs: int | None, show: bool
) -> Result:
    plan.check()
    if jobs is not None and jobs < 1:
        raise InputError(f"--jobs must be at least 1, not {jobs}.")
    folder = Path(out or Path("snc-results", plan.name)).expanduser().resolve()
    plan = replace(plan, out=str(folder) if out else "")
    with ExitStack() as stack:
        saved = stack.enter_context(store.claim(plan, corpus))
        folder.mkdir(parents=True, exist_ok=True)
        progress = stack.enter_context(Bars()) if show else Progress()
        progress.say(f"{plan.name}: {plan.trials:,} trials on {plan.documents:,} documents")
        engine = stack.enter_context(
            Engine(Cache(store.cache), Workers(Process, jobs or default_jobs()), progress)
        )
        stages = Stages(engine, corpus, plan.conditions)

        from snc_search.tracking.tracker import Tracker

        tracker = Tracker(store.root, plan)
        for standings in run_study(Study(plan), stages):
            result = Result(plan, corpus, standings, store.root, folder)
            files, final = result.files(), len(standings) == plan.trials
            for filename, content in files.items():
                write_atomically(folder / filename, content)
            tracker.sync(records(plan, corpus, standings, files if final else None))
            saved.save_status(Status(len(standings), result.states["failed"], final, result.summary["best"]))
    if not result.states["complete"]:
        error = SncSearchError if result.states["failed"] else InputError
        raise error("No pipeline gave a network.\n" + "\n".join(result.setbacks))
    return result
