"""One sitting of a search: the workers, the study, the record and the result files."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from snc_search.analysis.evidence import gather_evidence
from snc_search.corpus.corpus import Corpus
from snc_search.errors import InputError, SncSearchError
from snc_search.files import write_atomically
from snc_search.report.result import Result
from snc_search.report.tables import evidence_tables
from snc_search.report.terminal import Bars
from snc_search.study.cache import Cache
from snc_search.study.engine import Engine
from snc_search.study.plan import Plan
from snc_search.study.processes import Process, default_jobs
from snc_search.study.progress import Progress
from snc_search.study.sampling import study_of
from snc_search.study.search import run_study
from snc_search.study.stages import Stages
from snc_search.study.store import Status, Store
from snc_search.study.workers import Workers
from snc_search.tracking.records import records, summary_record


@dataclass(frozen=True)
class Setup:
    """How to run a search. None of it changes the ranking."""

    store: Store
    out: str | Path | None
    jobs: int | None
    report: bool
    progress: bool


def run(plan: Plan, corpus: Corpus, setup: Setup) -> Result:
    plan.check()
    if setup.jobs is not None and setup.jobs < 1:
        raise InputError(f"--jobs must be at least 1, not {setup.jobs}.")
    folder = Path(setup.out or Path("snc-results", plan.name)).expanduser().resolve()
    with ExitStack() as stack:
        saved = stack.enter_context(setup.store.claim(replace(plan, out=str(folder) if setup.out else ""), corpus))
        plan = saved.plan
        folder.mkdir(parents=True, exist_ok=True)
        progress = stack.enter_context(Bars()) if setup.progress else Progress()
        progress.say(f"{plan.name}: {plan.trials:,} trials on {plan.documents:,} documents")
        workers = Workers(Process, setup.jobs or default_jobs())
        engine = stack.enter_context(Engine(Cache(setup.store.cache), workers, progress))
        stages, study = Stages(engine, corpus, plan.conditions), study_of(plan)

        from snc_search.tracking.tracker import Tracker

        tracker = Tracker(setup.store.root, plan)
        for standings in run_study(study, stages):
            result = Result(plan, corpus, standings, setup.store.root, folder)
            files = _written(folder, result.files())
            saved.save_status(Status(len(standings), result.states["failed"], result.summary["best"]))
            if len(standings) < plan.trials:
                tracker.sync(records(plan, corpus, standings))

        study.save(saved.folder / "study.log")
        if setup.report and result.states["complete"]:
            result = replace(result, evidence=engine.submit(gather_evidence(stages, corpus, standings)).result())
            files = _written(folder, result.files() | evidence_tables(result))
        summary = summary_record(plan, standings[0], study.importances(), files)
        tracker.sync([*records(plan, corpus, standings), summary], final=True)
    if not result.states["complete"]:
        error = SncSearchError if result.states["failed"] else InputError
        raise error("No pipeline gave a network.\n" + "\n".join(result.setbacks))
    return result


def _written(folder: Path, files: dict[str, str | bytes]) -> dict[str, str | bytes]:
    for name, content in files.items():
        write_atomically(folder / name, content)
    return files
