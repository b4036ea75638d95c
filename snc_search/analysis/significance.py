"""Intervals and tests over the methods of a stage."""

from dataclasses import dataclass
from math import factorial

import numpy as np
import pandas as pd

from snc_search.methods import STAGES
from snc_search.study.standings import Trial

RESAMPLES = 10_000
FEW_BLOCKS = 15
ALPHA = 0.05


@dataclass(frozen=True, eq=False)
class RankTest:
    """Friedman's test of whether methods differ, and Nemenyi's of which do.

    Attributes:
        mean_ranks: 1 is best.
        pairs: Nemenyi's p for each pair.
        critical_difference: Mean ranks further apart than this differ at the 5% level.
    """

    name: str
    p: float
    blocks: int
    mean_ranks: pd.Series
    pairs: pd.DataFrame
    critical_difference: float

    @property
    def verdict(self) -> str:
        return f"{self.name} p < 0.001" if self.p < 0.001 else f"{self.name} p = {self.p:.3f}"


def scores_by_block(trials: list[Trial], stage: str) -> pd.DataFrame:
    """A column for each method of a stage, and a row for each input that all of them were scored on.

    That is hF1 by document for extractors, RI by matrix for measures, and Q by network for detectors.
    """
    columns: dict[str, dict[object, float]] = {}
    depth = STAGES.index(stage)
    for trial in sorted(trials, key=lambda trial: trial.number):
        pipeline, extraction = trial.outcome.pipeline, trial.outcome.extraction
        name, figure = str(pipeline[depth]), "ri" if stage == "measure" else "q"
        if stage == "extractor" and extraction and name not in columns:
            columns[name] = dict(zip(extraction.scores.documents.tolist(), extraction.scores.hf1, strict=True))
        elif stage != "extractor" and figure in trial.metrics:
            columns.setdefault(name, {})[" / ".join(map(str, pipeline[:depth]))] = trial.metrics[figure]
    table = pd.DataFrame(columns).dropna()
    short = [name.partition("(")[0] for name in columns]
    return table.set_axis(short, axis=1) if len(set(short)) == len(short) else table


def bootstrap_intervals(scores: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """Each column's mean, with a 95% percentile interval over resampled rows."""
    from scipy.stats import bootstrap

    options = {"n_resamples": RESAMPLES, "batch": 100, "method": "percentile", "axis": 0}
    found = bootstrap((scores.to_numpy(),), np.mean, **options, rng=seed).confidence_interval
    return pd.DataFrame({"mean": scores.mean(), "low": found.low, "high": found.high})


def rank_test(scores: pd.DataFrame) -> RankTest | None:
    """Test columns of scores, higher being better. It takes three methods and three blocks."""
    from scikit_posthocs import posthoc_nemenyi_friedman
    from scipy import stats

    blocks, methods = scores.shape
    if min(blocks, methods) < 3:
        return None
    differ = (scores.nunique(axis=1) > 1).any()
    statistic, p = stats.friedmanchisquare(*scores.to_numpy().T) if differ else (0.0, 1.0)
    name = "Friedman"
    if blocks < FEW_BLOCKS:  # where Friedman's chi-square is too cautious
        name, room = "Iman-Davenport", max(blocks * (methods - 1) - statistic, 1e-12)
        p = stats.f.sf((blocks - 1) * statistic / room, methods - 1, (methods - 1) * (blocks - 1))
        # Where all blocks agree, that gives p = 0. They agree by chance this often.
        p = max(p, (1 / factorial(methods)) ** (blocks - 1))
    spread = stats.studentized_range.ppf(1 - ALPHA, methods, np.inf) * (methods * (methods + 1) / (12 * blocks)) ** 0.5
    ranks = scores.rank(axis=1, ascending=False).mean().sort_values()
    return RankTest(name, float(p), blocks, ranks, posthoc_nemenyi_friedman(scores.reset_index(drop=True)), spread)
