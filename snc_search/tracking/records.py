"""What MLflow should hold for a search: a run per trial, a run per stage, and a summary."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.metadata import version
from typing import Any

from snc_search.codec import digest
from snc_search.corpus.corpus import Corpus
from snc_search.files import csv_text
from snc_search.study.definition.pipeline import Step
from snc_search.study.definition.plan import Plan
from snc_search.study.execution.outcome import Outcome
from snc_search.study.standings import Trial

PACKAGES = (
    "snc-search",
    "optuna",
    "mlflow",
    "spacy",
    "sentence-transformers",
    "torch",
    "numpy",
    "networkx",
    "igraph",
)
Artifacts = Mapping[str, str | bytes]


@dataclass(frozen=True)
class Subject:
    """What an experiment is about: a search or a clustering, and its corpus's name and digest."""

    name: str
    identity: str
    dataset: str
    corpus: str


@dataclass(frozen=True, eq=False)
class RunRecord:
    """One run as it should be.

    Attributes:
        key: Names the run within its search, for good.
        content: Changes whenever the artifacts do. One that begins with another stands for the same files, and more.
        artifacts: Makes the files, if they have to be written.
    """

    key: str
    name: str
    params: dict[str, Any]
    metrics: dict[str, Any]
    tags: dict[str, str]
    content: str = ""
    artifacts: Callable[[], Artifacts] = field(default=dict)
    failed: bool = False

    @property
    def status(self) -> str:
        return "FAILED" if self.failed else "FINISHED"

    @property
    def fingerprint(self) -> str:
        return digest(self.metrics, self.tags, self.content)


def records(plan: Plan, corpus: Corpus, trials: list[Trial]) -> list[RunRecord]:
    return [*_stages(plan, corpus, trials), *(_trial(plan, trial) for trial in trials)]


def summary_record(plan: Plan, trials: list[Trial], files: Artifacts, ranking: str, reported: bool) -> RunRecord:
    best = trials[0]
    scores = {
        f"best_{name}": value for name, value in best.metrics.items() if name in ("hf1", "ri", "q", "j", "objective")
    }
    scores["failed_trials"] = sum(trial.outcome.state == "failed" for trial in trials)
    return RunRecord(
        key="summary",
        name="summary",
        params=_params(plan) | {"sampler": plan.space.sampler},
        metrics=scores,
        tags={"kind": "summary", "winner": str(best.outcome.pipeline), **_provenance(plan)},
        content=f"{ranking}/{digest(dict(files))}" if reported else ranking,
        artifacts=lambda: files,
    )


def clustering_records(settings: dict[str, Any], f_measures: dict[str, float], files: Artifacts) -> list[RunRecord]:
    """A run for the chosen method, which holds the files, and one for each baseline."""

    def record(method: str, held: Artifacts) -> RunRecord:
        metrics = {"f_measure": f_measures[method]} if f_measures else {}
        tags = {"kind": "summary" if held else "baseline", **_versions()}
        return RunRecord(method, method, settings | {"method": method}, metrics, tags, digest(dict(held)), lambda: held)

    return [record(each, files if each == settings["method"] else {}) for each in f_measures or [settings["method"]]]


def _trial(plan: Plan, trial: Trial) -> RunRecord:
    outcome = trial.outcome
    return RunRecord(
        key=_key(plan, *outcome.pipeline),
        name=" / ".join(step.name for step in outcome.pipeline),
        params=_params(plan, *outcome.pipeline),
        metrics=trial.metrics | {"rank": trial.rank},
        tags={
            "kind": "trial",
            "state": outcome.state,
            "supervised": str(trial.supervised),
            "reason": outcome.reason[:1000],
            **_provenance(plan),
        },
        artifacts=lambda: {"traceback.txt": outcome.traceback} if outcome.traceback else {},
        failed=outcome.state == "failed",
    )


def _stages(plan: Plan, corpus: Corpus, trials: list[Trial]) -> Iterator[RunRecord]:
    """A run for each node of the tree, so that trials which share a stage share its files."""
    nodes: dict[tuple[Step, ...], list[Outcome]] = {}
    for trial in sorted(trials, key=lambda trial: trial.number):
        outcome = trial.outcome
        for depth, result in enumerate([outcome.extraction, outcome.matrix, outcome.weighting], 1):
            if result:
                nodes.setdefault(outcome.pipeline[:depth], []).append(outcome)
    for steps, outcomes in nodes.items():
        first, stage = outcomes[0], steps[-1].stage
        metrics, content, artifacts = {
            "extractor": (first.extraction_metrics(), first.extraction, _keyphrases),
            "selection": ({}, first.matrix, _document_terms),
            "measure": (
                first.network_metrics(plan.conditions),
                [first.weighting, [each.partition for each in outcomes]],
                _network,
            ),
        }[stage]
        yield RunRecord(
            key=_key(plan, *steps),
            name=f"{stage}: {' / '.join(step.name for step in steps)}",
            params=_params(plan, *steps),
            metrics=metrics,
            tags={"kind": "stage", "stage": stage, **_provenance(plan)},
            content=digest(content),
            artifacts=partial(artifacts, corpus, outcomes),
        )


def _key(plan: Plan, *steps: Step) -> str:
    """Only the parameters that the search's space knows, so that a method can gain one."""
    known = {(each.stage, each.name, key) for axis in plan.space.axes.values() for each in axis for key in each.choices}
    return digest(
        [(step.name, [pair for pair in step.values if (step.stage, step.name, pair[0]) in known]) for step in steps]
    )


def _params(plan: Plan, *steps: Step) -> dict[str, Any]:
    chosen = {step.stage: step.name for step in steps}
    settings = {f"{step.name}.{key}".replace(":", "."): value for step in steps for key, value in step.values}
    return (
        chosen
        | settings
        | vars(plan.conditions)
        | {"rules": len(plan.conditions.rules)}
        | {"dataset": plan.dataset, "documents": plan.documents}
    )


def _provenance(plan: Plan) -> dict[str, str]:
    return _versions() | ({"gold": plan.gold_source} if plan.gold_source else {})


@cache
def _versions() -> dict[str, str]:
    return {f"version.{package}": version(package) for package in PACKAGES}


def _keyphrases(corpus: Corpus, outcomes: list[Outcome]) -> Artifacts:
    assert outcomes[0].extraction
    rows = zip((document.id for document in corpus.documents), outcomes[0].extraction.phrases, strict=True)
    return {"keyphrases.csv": csv_text(["id", "keyphrases"], rows)}


def _document_terms(corpus: Corpus, outcomes: list[Outcome]) -> Artifacts:
    matrix = outcomes[0].matrix
    assert matrix
    entries = zip(matrix.rows.tolist(), matrix.columns.tolist(), matrix.scores.tolist(), strict=True)
    rows = ((corpus.documents[row].id, matrix.labels[column], score) for row, column, score in entries)
    return {"document-term.csv": csv_text(["id", "phrase", "score"], rows)}


def _network(_: Corpus, outcomes: list[Outcome]) -> Artifacts:
    matrix, weighting = outcomes[0].matrix, outcomes[0].weighting
    assert matrix and weighting
    labels, network = matrix.labels, weighting.network
    square = ([label, *row] for label, row in zip(labels, weighting.weights.tolist(), strict=True))
    files = {"term-term.csv": csv_text(["phrase", *labels], square)}
    found = {
        str(each.pipeline.detector): (each.partition.membership + 1).tolist() for each in outcomes if each.partition
    }
    if found:
        edges = zip(network.edges.tolist(), network.weights.tolist(), strict=True)
        files["network.csv"] = csv_text(
            ["source", "target", "weight"], ((labels[a], labels[b], w) for (a, b), w in edges)
        )
        files["communities.csv"] = csv_text(["phrase", *found], zip(labels, *found.values(), strict=True))
    return files
