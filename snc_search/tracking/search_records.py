"""What MLflow should hold for a search: a run per trial, a run per stage, and a summary."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from snc_search.codec import digest
from snc_search.corpus.corpus import Corpus
from snc_search.study.definition.pipeline import Step
from snc_search.study.definition.plan import Plan
from snc_search.study.execution.outcome import Outcome
from snc_search.study.standings import Trial
from snc_search.tracking import sentences, stage_files
from snc_search.tracking.records import Artifacts, Link, RunRecord, map_links, versions
from snc_search.tracking.tracker import Tracker

SUMMARY = "summary"
WINNERS_FILES = ("map.png", "report.html")


def search_records(plan: Plan, corpus: Corpus, trials: list[Trial]) -> list[RunRecord]:
    """The best comes last, since MLflow by itself shows the newest run first."""
    return [*_stages(plan, corpus, trials), *(_trial(plan, trial) for trial in reversed(trials))]


def log_results(
    tracker: Tracker, plan: Plan, corpus: Corpus, trials: list[Trial], files: Artifacts, ranking: str, reported: bool
) -> None:
    """Put a search's result files on its summary run, and the map and the report on its winner too."""
    summary = _summary(plan, trials, files, ranking, reported)
    tracker.sync("summary", [summary])
    if trials[0].outcome.state == "complete":
        tracker.sync("runs", [_winner(plan, corpus, trials[0], summary)], final=False)


def _summary(plan: Plan, trials: list[Trial], files: Artifacts, ranking: str, reported: bool) -> RunRecord:
    best = trials[0]
    scores = {
        f"best_{name}": value for name, value in best.metrics.items() if name in ("hf1", "ri", "q", "j", "objective")
    }
    scores["failed_trials"] = sum(trial.outcome.state == "failed" for trial in trials)
    nodes = _nodes(trials)
    return RunRecord(
        key=SUMMARY,
        name="summary",
        params=params_of(plan) | {"sampler": plan.space.sampler},
        metrics=scores,
        tags={"kind": "summary", "winner": str(best.outcome.pipeline), **provenance(plan)},
        content=f"{ranking}/{digest(dict(files))}" if reported else ranking,
        artifacts=lambda: files,
        description=sentences.about_summary(plan),
        links=map_links(SUMMARY),
        seconds=sum(outcomes[0].seconds[steps[-1].stage] for steps, outcomes in nodes.items()),
    )


def _winner(plan: Plan, corpus: Corpus, winner: Trial, summary: RunRecord) -> RunRecord:
    """The best trial's record again, now with its keyphrases and with the summary's map and report."""

    def artifacts() -> Artifacts:
        shown = {name: content for name, content in summary.artifacts().items() if name in WINNERS_FILES}
        return {**shown, **stage_files.keyphrases(corpus, [winner.outcome])}

    return replace(_trial(plan, winner), content=summary.content, artifacts=artifacts)


def _trial(plan: Plan, trial: Trial) -> RunRecord:
    outcome, pipeline = trial.outcome, trial.outcome.pipeline
    key, is_winner = _key(plan, *pipeline), trial.rank == 1 and outcome.state == "complete"
    times = {f"{stage}_seconds": seconds for stage, seconds in outcome.seconds.items()}
    links = (
        Link("Keyphrases", _key(plan, *pipeline[:1]), "keyphrases.csv"),
        Link("Matrix", _key(plan, *pipeline[:2]), "document-term.csv"),
        Link("Network", _key(plan, *pipeline[:3]), "network.csv"),
        Link("Themes", _key(plan, *pipeline[:3]), "communities.csv"),
        Link("Traceback", key, "traceback.txt"),
    )
    return RunRecord(
        key=key,
        name=f"#{trial.rank} {_short_name(plan, pipeline)}",
        params=params_of(plan, *pipeline),
        metrics=trial.metrics | times | {"rank": trial.rank},
        tags={
            "kind": "trial",
            "state": outcome.state,
            "supervised": str(trial.supervised),
            "reason": outcome.reason[:1000],
            "shortfall": trial.shortfall or ("" if outcome.state == "complete" else outcome.state),
            **provenance(plan),
        },
        content="" if is_winner else digest(outcome.traceback),  # the winner keeps what `_winner` gave it
        artifacts=lambda: {"traceback.txt": outcome.traceback} if outcome.traceback else {},
        failed=outcome.state == "failed",
        description=sentences.about_trial(plan, trial),
        links=(*map_links(key), *links, Link("All results", SUMMARY)) if is_winner else links,
        seconds=sum(times.values()),
    )


def _stages(plan: Plan, corpus: Corpus, trials: list[Trial]) -> Iterator[RunRecord]:
    """Trials that share a stage share its files. A detector's result is in its measure's."""
    for steps, outcomes in _nodes(trials).items():
        first, stage = outcomes[0], steps[-1].stage
        if stage == "detector":
            continue
        product, metrics, content, artifacts = {
            "extractor": ("keyphrases", first.extraction_metrics(), first.extraction, stage_files.keyphrases),
            "selection": ("matrix", {}, first.matrix, stage_files.document_terms),
            "measure": (
                "network",
                first.network_metrics(plan.conditions),
                [first.weighting, [each.partition for each in outcomes]],
                stage_files.network,
            ),
        }[stage]
        yield RunRecord(
            key=_key(plan, *steps),
            name=f"{product}: {_short_name(plan, steps)}",
            params=params_of(plan, *steps),
            metrics=metrics,
            tags={"kind": "stage", "stage": stage, **provenance(plan)},
            content=digest(stage_files.VERSION, content),
            artifacts=partial(artifacts, corpus, outcomes),
            description=sentences.about_stage(steps),
            links=(Link("Its files", _key(plan, *steps)),),
            seconds=first.seconds[stage],
        )


def _nodes(trials: list[Trial]) -> dict[tuple[Step, ...], list[Outcome]]:
    """The tree of stages that were computed, with the outcomes that share each."""
    nodes: dict[tuple[Step, ...], list[Outcome]] = {}
    for trial in sorted(trials, key=lambda trial: trial.number):
        outcome = trial.outcome
        for depth, result in enumerate([outcome.extraction, outcome.matrix, outcome.weighting, outcome.partition], 1):
            if result:
                nodes.setdefault(outcome.pipeline[:depth], []).append(outcome)
    return nodes


def _short_name(plan: Plan, steps: tuple[Step, ...]) -> str:
    """The extractor, and of the other methods only those that the search has a choice of."""
    return " / ".join(step.name for step in steps if step.stage == "extractor" or len(plan.space.axes[step.stage]) > 1)


def _key(plan: Plan, *steps: Step) -> str:
    """Only the parameters that the search's space knows, so that a method can gain one."""
    known = {(each.stage, each.name, key) for axis in plan.space.axes.values() for each in axis for key in each.choices}
    return digest(
        [(step.name, [pair for pair in step.values if (step.stage, step.name, pair[0]) in known]) for step in steps]
    )


def params_of(plan: Plan, *steps: Step) -> dict[str, Any]:
    chosen = {step.stage: step.name for step in steps}
    settings = {f"{step.name}.{key}".replace(":", "."): value for step in steps for key, value in step.values}
    return (
        chosen
        | settings
        | vars(plan.conditions)
        | {"rules": len(plan.conditions.rules)}
        | {"dataset": plan.dataset, "documents": plan.documents}
    )


def provenance(plan: Plan) -> dict[str, str]:
    return versions() | ({"gold": plan.gold_source} if plan.gold_source else {})
