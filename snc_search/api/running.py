"""One sitting of a search: the workers, the study, the record and the result files."""

import asyncio
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from snc_search.analysis.evidence import gather_evidence
from snc_search.corpus.corpus import Corpus
from snc_search.errors import InputError, SncSearchError
from snc_search.folders import Edition, holds_results, refuse_overwriting, results_folder, write_results
from snc_search.report.publishing import REPORT_FILES, figure_files, report_files
from snc_search.report.result import TABLE_FILES, Result
from snc_search.report.terminal import counted, progress_for
from snc_search.shgrs.wordnet import find_wordnet
from snc_search.study.cache import Cache
from snc_search.study.dask_workers import cluster_workers
from snc_search.study.engine import Engine
from snc_search.study.keys import key_of
from snc_search.study.plan import Plan
from snc_search.study.processes import Process, default_jobs
from snc_search.study.progress import Progress
from snc_search.study.sampling import Study, study_of
from snc_search.study.search import run_study
from snc_search.study.stages import Stages
from snc_search.study.standings import Trial
from snc_search.study.store import Saved, Store
from snc_search.study.workers import Workers
from snc_search.tracking.addresses import checked_address, without_credentials
from snc_search.tracking.records import Subject, records, summary_record
from snc_search.tracking.tracker import Tracker


@dataclass(frozen=True)
class Setup:
    """How to run a search. None of it changes the ranking."""

    store: Store
    out: str | Path | None = None
    jobs: int | None = None
    progress: bool = True
    scheduler: str | None = None
    tracking_uri: str | None = None
    share_texts: bool = False

    def server(self, plan: Plan | None = None) -> str:
        """The server named now, or else before, or else the environment's, which may also supply credentials."""
        usual, before = os.environ.get("MLFLOW_TRACKING_URI", ""), plan.server if plan else ""
        return checked_address(self.tracking_uri or (usual if before in ("", without_credentials(usual)) else before))

    def folder(self, plan: Plan) -> Path:
        """The folder named now, or else the one named before if it is still there."""
        earlier = plan.out if plan.out and Path(plan.out).is_dir() else None
        return results_folder(self.out or earlier, plan.name)


@contextmanager
def engine_for(setup: Setup) -> Iterator[Engine]:
    if setup.jobs is not None and setup.jobs < 1:
        raise InputError(f"--jobs must be at least 1, not {setup.jobs}.")
    with ExitStack() as stack:
        progress = stack.enter_context(progress_for(setup.progress))
        workers = Workers(Process, setup.jobs or default_jobs())
        if setup.scheduler:
            workers = stack.enter_context(cluster_workers(setup.scheduler, setup.jobs, progress))
        yield stack.enter_context(Engine(Cache(setup.store.cache), workers, progress))


def run(plan: Plan, corpus: Corpus, setup: Setup, report: bool) -> Result:
    plan.check()
    if plan.typed_edges:
        find_wordnet()
    folder, server = setup.folder(plan), setup.server(plan)
    refuse_overwriting(folder, [*TABLE_FILES, *(REPORT_FILES if report else ())], setup.store.artifacts)
    kept = replace(
        plan,
        out=str(folder) if setup.out else plan.out,
        server=without_credentials(setup.tracking_uri or plan.server),  # the environment's is for this sitting alone
        doubted_server="" if setup.tracking_uri else plan.doubted_server,
        store=str(setup.store.root),
    )
    with engine_for(setup) as engine, setup.store.claim(kept, corpus) as saved:
        plan = replace(saved.plan, server=without_credentials(server))
        folder.mkdir(parents=True, exist_ok=True)
        engine.progress.say(f"{plan.name}: {counted(plan.trials, 'trial')} on {plan.documents:,} documents")
        if plan.doubted_server and not server:
            engine.progress.warn(
                f"Not logging to {plan.doubted_server}, which an earlier release may have stored wrongly. "
                "Name the server again with --tracking-uri."
            )
        stages = Stages(engine, corpus, plan.conditions)
        if not saved.trials:
            engine.submit(stages.text())  # the workers start while the study is set up
        study, subject = study_of(plan), Subject(plan.name, plan.identity, plan.dataset, plan.corpus)
        tracker = Tracker(setup.store.root, subject, server, setup.share_texts, engine.progress)

        for standings in run_study(study, stages):
            result = Result(plan, corpus, standings, setup.store.root, folder, standings[0])
            if len(standings) < plan.trials and len(standings) > len(saved.trials):
                _record(result, saved, tracker, engine.progress)
        won = result.states["complete"] > 0
        result = _typed(stages, result) if plan.typed_edges and won else result
        reporting = engine.submit(_reported(stages, result)) if report and won else None
        files = _record(result, saved, tracker, engine.progress)
        study.save(saved.folder / "study.log")
        importances = _importances(study, engine, result)
        if reporting:
            result, files = reporting.result()
            write_and_warn(folder, files, result.edition, engine.progress)
        tracker.sync(
            "summary", [summary_record(plan, standings, importances, files, result.edition.source, report and won)]
        )
    _require_winner(result)
    return replace(result, unsent=tracker.behind)


def write_and_warn(folder: Path, files: Mapping[str, str | bytes], edition: Edition, progress: Progress) -> None:
    for warning in write_results(folder, files, edition):
        progress.warn(warning)


def _record(result: Result, saved: Saved, tracker: Tracker, progress: Progress) -> dict[str, str | bytes]:
    files = result.files()
    if not holds_results(result.out, files, result.edition):  # or a finished summary would lose its evidence
        write_and_warn(result.out, files, result.edition, progress)
    runs = records(result.plan, result.corpus, result.standings)
    tracker.sync("runs", runs, final=len(result.standings) == result.plan.trials)
    saved.save_trials([trial.row for trial in result.standings])
    return files


def _importances(study: Study, engine: Engine, result: Result) -> dict[str, float]:
    """They are cached, since Optuna's import for them would double the time of opening a finished search."""
    compute = partial(asyncio.to_thread, study.importances)
    return engine.submit(engine.node(key_of("importances", result.edition), dict[str, float], compute)).result()


@contextmanager
def reopened(saved: Saved, setup: Setup) -> Iterator[tuple[Stages, Result]]:
    """A finished search, replayed from the cache. Its record is left as it is."""
    plan, corpus = saved.plan, saved.corpus
    if len(saved.trials) < plan.trials:
        raise InputError(f"{plan.name} is not finished. Finish it with `snc-search resume {plan.name}`.")
    with engine_for(setup) as engine:
        stages = Stages(engine, corpus, plan.conditions)
        *_, standings = run_study(study_of(plan), stages)
        result = Result(plan, corpus, standings, setup.store.root, setup.folder(plan), standings[0])
        _require_winner(result)
        yield stages, result


def report_on(stages: Stages, result: Result, trial: Trial, folder: Path) -> Result:
    refuse_overwriting(folder, [*TABLE_FILES, *REPORT_FILES], Store(result.store).artifacts)
    result = replace(result, featured=trial, out=folder)
    result = _typed(stages, result) if result.plan.typed_edges else result
    result, files = stages.engine.submit(_reported(stages, result)).result()
    write_and_warn(folder, files, result.edition, stages.engine.progress)
    return result


def _typed(stages: Stages, result: Result) -> Result:
    outcome = result.featured.outcome
    assert outcome.matrix and outcome.weighting
    outcome.relations = stages.engine.submit(stages.relations(outcome.matrix, outcome.weighting.network)).result()
    return replace(result)  # a fresh one, whose network has the types


async def _reported(stages: Stages, result: Result) -> tuple[Result, dict[str, str | bytes]]:
    stages.engine.progress.advance("Report", 0, 2)
    gathering = gather_evidence(stages, result.corpus, result.standings, result.featured)
    figures, evidence = await asyncio.gather(figure_files(stages, result), gathering)
    result = replace(result, evidence=evidence)
    stages.engine.progress.advance("Report", 1, 2)
    return result, {**result.files(), **figures, **await report_files(stages, result)}


def _require_winner(result: Result) -> None:
    if not result.states["complete"]:
        error = SncSearchError if result.states["failed"] else InputError
        raise error("No pipeline gave a network.\n" + "\n".join(result.setbacks))
