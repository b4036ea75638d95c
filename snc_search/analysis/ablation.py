"""Why a pipeline beats habit: its methods swapped in one at a time."""

import asyncio
from dataclasses import replace
from itertools import accumulate

import pandas as pd

from snc_search.analysis.resampling import is_large_map
from snc_search.study.definition.pipeline import Conditions, Pipeline, Step
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.stages import Stages

HABIT = {"extractor": "tf", "selection": "sum", "measure": "cf", "detector": "louvain"}


async def ablation(stages: Stages, pipeline: Pipeline) -> list[Outcome]:
    """From the habitual TF-CF-Louvain to this pipeline. The steps need not be trials of the search."""
    habit = Pipeline(*(Step.of(stage, name) for stage, name in HABIT.items()))
    steps = accumulate(pipeline, lambda before, step: before._replace(**{step.stage: step}), initial=habit)
    *others, last = dict.fromkeys(steps)
    quick = replace(stages, conditions=replace(stages.conditions, null_models=1)) if is_large_map(stages) else stages
    return await asyncio.gather(*map(quick.evaluate, others), stages.evaluate(last))


def ablation_table(outcomes: list[Outcome], conditions: Conditions) -> pd.DataFrame:
    rows, before = [], None
    for outcome in outcomes:
        swapped = [step for step in outcome.pipeline if before and step not in before]
        change = f"{swapped[0].stage}: {swapped[0].name}" if swapped else f"habit: {' / '.join(HABIT.values())}"
        rows.append({"change": change, "state": outcome.state} | outcome.metrics(conditions))
        before = outcome.pipeline
    return pd.DataFrame(rows).reindex(columns=["change", "state", "hf1", "ri", "q", "j", "objective"])
