"""The Optuna study. It is built afresh at each start, and resuming is a replay answered from the cache."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import optuna
from optuna.samplers import GridSampler, RandomSampler, TPESampler
from optuna.storages.journal import JournalFileBackend, JournalFileOpenLock, JournalStorage
from optuna.trial import TrialState, create_trial

from snc_search.files import write_atomically
from snc_search.study.definition.pipeline import Pipeline, Step
from snc_search.study.definition.plan import Plan
from snc_search.study.definition.space import Range
from snc_search.study.execution.outcome import Outcome

STATES = {"rejected": TrialState.PRUNED, "skipped": TrialState.PRUNED, "failed": TrialState.FAIL}
BATCH = 8  # fixed, so that the sequence of trials does not depend on the number of workers
PATIENCE = 3


class Study(ABC):
    """Draws each pipeline at most once as an Optuna trial, and tells Optuna its objective."""

    def __init__(self, plan: Plan, sampler: optuna.samplers.BaseSampler) -> None:
        self.plan = plan
        with _quiet():
            self.study = optuna.create_study(direction="maximize", sampler=sampler)
        self._trials: dict[Pipeline, optuna.Trial] = {}

    @abstractmethod
    def batches(self) -> Iterator[list[Pipeline]]:
        """Pipelines that may run in any order. All of one batch are told before the next is drawn."""

    def tell(self, outcome: Outcome) -> None:
        trial = self._trials[outcome.pipeline]
        metrics = outcome.metrics(self.plan.conditions)
        for constraint in self.plan.space.constraints:
            trial.set_constraint(constraint.name, 0 if metrics.get(constraint.name) else 1)
        with _quiet():
            self.study.tell(trial, metrics.get("objective"), STATES.get(outcome.state))

    def save(self, path: Path) -> None:
        """Write a journal for optuna-dashboard. It is never read back, so no kill can tear it."""
        trials, copies = self.study.get_trials(deepcopy=False), []
        for trial in (trials[each.number] for each in self._trials.values()):
            kept = {key: value for key, value in trial.system_attrs.items() if key.startswith("constraints")}
            parts: dict[str, Any] = {
                "params": trial.params,
                "distributions": trial.distributions,
                "system_attrs": kept,
            }
            copies.append(create_trial(state=trial.state, value=trial.value, **parts))
        with TemporaryDirectory() as folder, _quiet():
            journal = f"{folder}/log"
            # The usual lock is a symbolic link, which an ordinary account on Windows may not make.
            storage = JournalStorage(JournalFileBackend(journal, JournalFileOpenLock(journal)))
            optuna.create_study(storage=storage, study_name=self.plan.name, direction="maximize").add_trials(copies)
            write_atomically(path, Path(journal).read_bytes())


class GridStudy(Study):
    def __init__(self, plan: Plan) -> None:
        # A label carries a method's parameters, which Optuna's grid cannot make conditional.
        self._steps = {
            stage: {str(step): step for option in options for step in option.steps()}
            for stage, options in plan.space.axes.items()
        }
        super().__init__(
            plan, GridSampler({stage: list(steps) for stage, steps in self._steps.items()}, plan.conditions.seed)
        )

    def batches(self) -> Iterator[list[Pipeline]]:
        for _ in range(self.plan.trials):
            trial = self.study.ask()
            drawn = (steps[trial.suggest_categorical(stage, list(steps))] for stage, steps in self._steps.items())
            self._trials[Pipeline(*drawn)] = trial
        # After each trial, the grid's sampler would scan the whole study for cells that are still to be asked for.
        self.study.sampler = RandomSampler()
        places = {step: place for steps in self._steps.values() for place, step in enumerate(steps.values())}
        yield sorted(self._trials, key=lambda pipeline: [places[step] for step in pipeline])


class SampledStudy(Study):
    def __init__(self, plan: Plan) -> None:
        self._random = RandomSampler(plan.conditions.seed)
        self._sampler: optuna.samplers.BaseSampler = self._random
        if plan.space.sampler == "tpe":
            with _quiet():
                self._sampler = TPESampler(seed=plan.conditions.seed, multivariate=True, group=True)
        super().__init__(plan, self._sampler)

    def batches(self) -> Iterator[list[Pipeline]]:
        for first in range(0, self.plan.trials, BATCH):
            with _quiet():
                batch = [self._draw_new() for _ in range(min(BATCH, self.plan.trials - first))]
            yield batch

    def _draw_new(self) -> Pipeline:
        """TPE repeats its favourites. A repeat is discarded, and after a few the draw is random."""
        attempts = count()
        while True:
            self.study.sampler = self._sampler if next(attempts) < PATIENCE else self._random
            trial = self.study.ask()
            pipeline = Pipeline(*(self._suggest(trial, stage) for stage in self.plan.space.axes))
            if self._trials.setdefault(pipeline, trial) is trial:
                return pipeline
            self.study.tell(trial, state=TrialState.FAIL)

    def _suggest(self, trial: optuna.Trial, stage: str) -> Step:
        options = {option.name: option for option in self.plan.space.axes[stage]}
        option = options[trial.suggest_categorical(stage, list(options))]
        settings = {}
        for key, values in option.choices.items():
            name = f"{option.name}.{key}"
            if isinstance(values, Range):
                suggest: Any = trial.suggest_int if isinstance(values.low, int) else trial.suggest_float
                settings[key] = suggest(name, values.low, values.high, log=values.log)
            else:
                settings[key] = trial.suggest_categorical(name, values) if len(values) > 1 else values[0]
        return Step.of(stage, option.name, **settings)


def study_of(plan: Plan) -> Study:
    return GridStudy(plan) if plan.space.sampler == "grid" else SampledStudy(plan)


@contextmanager
def _quiet() -> Iterator[None]:
    level = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="optuna|snc_search")
            yield
    finally:
        optuna.logging.set_verbosity(level)
