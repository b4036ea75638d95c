"""One run of a search: the study, the record and the result files."""

from collections.abc import Collection
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from snc_search.analysis.chance import chance_of
from snc_search.analysis.themes.calendar import calendar_of, periods_of
from snc_search.api.events import Began, Standings
from snc_search.api.provisional import ProvisionalMaps
from snc_search.api.reporting import reported, with_stored_edits
from snc_search.api.result_folders import Files, check_folder, folder_of, write_and_warn
from snc_search.api.settings import Settings
from snc_search.corpus.corpus import Corpus
from snc_search.errors import InputError, SncSearchError
from snc_search.folders import holds_results
from snc_search.report.results.report_files import REPORT_FILES
from snc_search.report.results.result import Result
from snc_search.report.terminal.console import counted
from snc_search.shgrs.wordnet import find_wordnet
from snc_search.study.definition.plan import Plan
from snc_search.study.execution.engine import Engine
from snc_search.study.execution.events import Listener, Note
from snc_search.study.execution.stages import Stages
from snc_search.study.sampling import study_of
from snc_search.study.search import run_study
from snc_search.study.store import Store, StoredSearch
from snc_search.tracking.addresses import without_credentials
from snc_search.tracking.revisions import log_revision
from snc_search.tracking.search_records import log_results, search_records
from snc_search.tracking.subjects import search_subject
from snc_search.tracking.tracker import Tracker


def run(
    engine: Engine,
    settings: Settings,
    plan: Plan,
    corpus: Corpus,
    out: str | Path | None,
    report: bool,
    inputs: Collection[Path] = (),
) -> Result:
    """`inputs` are files that the user has given, which may be edited results."""
    plan.check()
    if plan.periods:
        periods_of(calendar_of(corpus.documents), plan.periods)  # refused now, and not after the search
    if plan.typed_edges or plan.space.needs("wordnet"):
        find_wordnet(settings.wordnet)
    store, folder, server = settings.store, folder_of(plan, out, settings), settings.server(plan)
    check_folder(folder, store, report, inputs)
    with store.claim(_remembered(plan, settings, folder if out else None), corpus) as stored, ExitStack() as closing:
        plan = replace(stored.plan, server=without_credentials(server))
        folder.mkdir(parents=True, exist_ok=True)
        _announce(plan, engine.emit)
        stages = Stages.of(engine, corpus, plan.conditions, settings.wordnet)
        provisional = ProvisionalMaps(stages, plan, corpus, folder)
        closing.callback(provisional.close)
        shows_maps = report and len(stored.trials) < plan.trials
        # The workers start while the study is set up.
        first = provisional.begin() if report and not stored.trials else None
        if not (first or stored.trials):
            engine.submit(stages.corpus.text())
        tracker = closing.enter_context(Tracker(store.root, search_subject(plan), server, settings.share_texts, engine))
        study = study_of(plan)
        if first:
            first.result()

        for standings in run_study(study, stages):
            result = Result(plan, corpus, standings, store.root, folder, standings[0])
            engine.emit(Standings(result))
            if len(stored.trials) < len(standings) < plan.trials:
                _record(result, stored, tracker, engine.emit)
            if shows_maps and len(standings) < plan.trials:
                provisional.offer(standings[0].outcome)
        won = result.states["complete"] > 0
        result = with_stored_edits(stages, result, store, stored) if won else result
        result = _typed(stages, result) if plan.typed_edges and won else result
        if shows_maps and won:
            provisional.settle(result)
        reporting = engine.submit(reported(stages, result)) if report and won else None
        if won and plan.space.require_supported:
            chance = engine.submit(chance_of(stages, result.featured.outcome, result.edits.themes))
            result = replace(result, chance=chance.result())
        files = _record(result, stored, tracker, engine.emit)
        study.save(stored.folder / "study.log")
        if reporting:
            result, files = reporting.result()
            provisional.close()
            write_and_warn(folder, files, result.edition, engine.emit, REPORT_FILES)
        _log_files(tracker, result, files)
    _require_winner(result)
    return replace(result, unsent=tracker.behind)


def reopened(engine: Engine, settings: Settings, stored: StoredSearch, out: str | Path | None) -> tuple[Stages, Result]:
    """A finished search, replayed from the cache. Its record is left as it is."""
    plan, corpus = stored.plan, stored.corpus
    if len(stored.trials) < plan.trials:
        raise InputError(f"{plan.name} is not finished. Finish it with `snc-search resume {plan.name}`.")
    stages = Stages.of(engine, corpus, plan.conditions, settings.wordnet)
    *_, standings = run_study(study_of(plan), stages)
    result = Result(plan, corpus, standings, settings.store.root, folder_of(plan, out, settings), standings[0])
    _require_winner(result)
    return stages, result


def write_report(stages: Stages, result: Result) -> Result:
    check_folder(result.out, Store(result.store), report=True)
    result = _typed(stages, result) if result.plan.typed_edges else result
    result, files = stages.engine.submit(reported(stages, result)).result()
    write_and_warn(result.out, files, result.edition, stages.engine.emit, REPORT_FILES)
    return result


def _remembered(plan: Plan, settings: Settings, out: Path | None) -> Plan:
    """The plan as the store keeps it. A server from the environment is for this run alone."""
    if settings.tracking_uri:
        plan = replace(plan, server=without_credentials(settings.tracking_uri), doubted_server="")
    return replace(plan, out=str(out or plan.out), store=str(settings.store.root))


def _announce(plan: Plan, emit: Listener) -> None:
    emit(Began(plan.name))
    emit(Note(f"{plan.name}: {counted(plan.trials, 'trial')} on {plan.documents:,} documents"))
    if plan.doubted_server and not plan.server:
        doubt = f"Not logging to {plan.doubted_server}, which an earlier release may have stored wrongly."
        emit(Note(f"{doubt} Name the server again with --tracking-uri.", important=True))


def _record(result: Result, stored: StoredSearch, tracker: Tracker, emit: Listener) -> Files:
    files = result.files()
    if not holds_results(result.out, files, result.edition):  # or a finished summary would lose its evidence
        write_and_warn(result.out, files, result.edition, emit)
    runs = search_records(result.plan, result.corpus, result.standings)
    tracker.sync("runs", runs, final=len(result.standings) == result.plan.trials)
    stored.save_trials([trial.row for trial in result.standings])
    return files


def _log_files(tracker: Tracker, result: Result, files: Files) -> None:
    """An edited map's files go on a run of their own, so the summary and the winner keep the search's."""
    plan, is_reported = result.plan, result.review is not None
    if result.revision:
        name, said = (
            f"revision {result.revision}",
            f"You {result.applied_edits.in_words or 'changed no phrase or theme'}.",
        )
        params = {"edits": result.edits.id, "pipeline": str(result.featured.outcome.pipeline)}
        if is_reported:
            log_revision(tracker, plan, name, said, params, result.featured.metrics, files)
        plain = Result(plan, result.corpus, result.standings, result.store, result.out, result.standings[0])
        files, is_reported = plain.files(), False
    log_results(tracker, plan, result.corpus, result.standings, files, result.edition.source, is_reported)


def _typed(stages: Stages, result: Result) -> Result:
    outcome = result.featured.outcome
    assert outcome.matrix and outcome.weighting
    outcome.relations = stages.engine.submit(stages.relations(outcome.matrix, outcome.weighting.network)).result()
    return replace(result)  # a fresh one, whose network has the types


def _require_winner(result: Result) -> None:
    if not result.states["complete"]:
        error = SncSearchError if result.states["failed"] else InputError
        raise error("No pipeline gave a network.\n" + "\n".join(result.setbacks))
