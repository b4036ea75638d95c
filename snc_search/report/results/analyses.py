"""The paper's analyses of one search, as tables and figures."""

from dataclasses import dataclass

import pandas as pd

from snc_search.analysis.ablation import ablation, ablation_table
from snc_search.analysis.perturbation import damaged_parts, perturbation
from snc_search.analysis.significance import RankTest, bootstrap_intervals, rank_test, scores_by_block
from snc_search.analysis.validity import flows, ri_validity
from snc_search.files import frame_csv
from snc_search.report.map import charts
from snc_search.report.map.figures import saved, styled
from snc_search.report.results.result import Result
from snc_search.study.execution.stages import Stages

FIGURES = {"extractor": "hF1", "measure": "RI", "detector": "Q"}


@dataclass(frozen=True, eq=False)
class Analyses:
    """Whatever a search is too small for, or has no gold for, is left out.

    Attributes:
        intervals: By stage, each method's mean hF1, RI or Q with its bootstrap interval.
        tests: By stage, Friedman's and Nemenyi's tests on the same figures.
    """

    intervals: dict[str, pd.DataFrame]
    tests: dict[str, RankTest]
    ablation: pd.DataFrame
    validity: pd.DataFrame
    flows: pd.DataFrame
    perturbation: pd.DataFrame | None

    def files(self) -> dict[str, str | bytes]:
        tables = {f"intervals-{stage}": table.reset_index(names=stage) for stage, table in self.intervals.items()}
        tables |= {"ablation": self.ablation, "ri-validity": self.validity.reset_index(names="gap")}
        with styled():
            figures = {
                f"ranks-{stage}": charts.critical_difference(test, f"{FIGURES[stage]} by {stage}")
                for stage, test in self.tests.items()
            }
            figures["sankey"] = charts.sankey(self.flows)
            if self.perturbation is not None:
                tables["perturbation"] = self.perturbation.reset_index()
                figures["perturbation"] = charts.perturbation_curves(self.perturbation)
            drawn = {
                f"{name}.{format}": saved(figure, format, tight=True)
                for name, figure in figures.items()
                for format in ("svg", "png")
            }
        return {**drawn, **{f"{name}.csv": frame_csv(table) for name, table in tables.items()}}


async def analyses_of(stages: Stages, result: Result) -> Analyses:
    best, seed = result.standings[0].outcome, result.plan.conditions.seed
    assert best.weighting
    scores = {stage: scores_by_block(result.standings, stage) for stage in FIGURES}
    corpus, curves = stages.corpus, None
    if "j" in result.standings[0].metrics:
        inputs = await corpus.merged_text(), await stages.ranking(best.pipeline.extractor), await corpus.merged_gold()
        parts = await stages.engine.workers.run(
            0, damaged_parts, *inputs, best.matrix, best.weighting.network, best.partition, seed
        )
        curves = perturbation(parts, result.trials)
    return Analyses(
        intervals={stage: bootstrap_intervals(table, seed) for stage, table in scores.items() if len(table) > 1},
        tests={stage: test for stage, table in scores.items() if (test := rank_test(table))},
        ablation=ablation_table(await ablation(stages, best.pipeline), stages.conditions),
        validity=ri_validity(result.trials),
        flows=flows(result.trials),
        perturbation=curves,
    )
