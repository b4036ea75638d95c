"""The Optuna study. It is built afresh at each start, and resuming is a replay answered from the cache."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import optuna
from optuna.trial import TrialState

from snc_search.study.outcome import Outcome
from snc_search.study.pipeline import Pipeline
from snc_search.study.plan import Plan

STATES = {"rejected": TrialState.PRUNED, "skipped": TrialState.PRUNED, "failed": TrialState.FAIL}


class Grid(optuna.samplers.GridSampler):
    def after_trial(self, *_: Any) -> None:
        """Every cell is asked for exactly once, so there is no need to scan the study for unvisited ones."""


class Study:
    """Draws pipelines as Optuna trials, and tells Optuna their objective."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        # A label carries a method's parameters, which Optuna's grid cannot make conditional.
        self._steps = {
            stage: {str(step): step for option in options for step in option.steps()}
            for stage, options in plan.space.axes.items()
        }
        sampler = Grid({stage: list(steps) for stage, steps in self._steps.items()}, plan.conditions.seed)
        with _quiet():
            self.study = optuna.create_study(study_name=plan.name, direction="maximize", sampler=sampler)
        self._trials: dict[Pipeline, optuna.Trial] = {}

    def batches(self) -> Iterator[list[Pipeline]]:
        """Pipelines that may run in any order. All of one batch are told before the next is drawn."""
        places = {step: place for steps in self._steps.values() for place, step in enumerate(steps.values())}
        yield sorted(
            (self._ask() for _ in range(self.plan.trials)), key=lambda cell: [places[step] for step in cell]
        )

    def tell(self, outcome: Outcome) -> None:
        trial = self._trials[outcome.pipeline]
        metrics = outcome.metrics(self.plan.conditions)
        if self.plan.space.require_full:
            trial.set_constraint("full", 0 if metrics.get("full") else 1)
        with _quiet():
            self.study.tell(trial, metrics.get("objective"), STATES.get(outcome.state))

    def _ask(self) -> Pipeline:
        trial = self.study.ask()
        drawn = {
            stage: steps[trial.suggest_categorical(stage, list(steps))]
            for stage, steps in self._steps.items()
        }
        self._trials[Pipeline(**drawn)] = trial
        return Pipeline(**drawn)


@contextmanager
def _quiet() -> Iterator[None]:
    level = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    try:
        yield
    finally:
        optuna.logging.set_verbosity(level)
