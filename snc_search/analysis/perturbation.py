"""How J falls as a network is damaged, against objectives that add its three parts instead."""

import numpy as np
import pandas as pd

from snc_search.communities.partition import Partition, modularity
from snc_search.extraction.hf1 import agreement, as_many_as_gold, by_document
from snc_search.extraction.matrix import Matrix
from snc_search.extraction.phrases.phrase import KEYINGS
from snc_search.extraction.ranking import Ranking
from snc_search.text.text import Text
from snc_search.weighting.network import Network
from snc_search.weighting.robustness import robustness

MOST_STEPS = 50


def damaged_parts(
    text: Text,
    ranking: Ranking,
    gold: list[list[str]],
    matrix: Matrix,
    network: Network,
    partition: Partition,
    seed: int,
) -> np.ndarray:
    """Rows of k, hF1, (1 + RI) / 2 and Q after k random vertices are damaged in each of three ways.

    For hF1 their phrases become dummies, for RI they are removed, and for Q each is a community of its own.
    """
    size = network.vertices
    turn = np.random.default_rng(seed).permutation(size)
    best = as_many_as_gold(ranking, gold)
    turns = dict(zip(matrix.keys, turn.tolist(), strict=True))
    keys = np.array(text.key_strings(best), object)
    spoiled_at = np.array(
        [
            turns.get(key, turns.get(joined, size))
            for key, joined in zip(keys, KEYINGS[matrix.keyed_by](text).key_strings(best), strict=True)
        ]
    )
    rows = []
    for k in np.linspace(0, size, min(size, MOST_STEPS) + 1).round().astype(int):
        taken = by_document(text, best, np.where(spoiled_at < k, [f"#{i}" for i in spoiled_at], keys).tolist())
        kept = (turn[network.edges] >= k).all(axis=1)
        rest = Network(size - k, (np.cumsum(turn >= k) - 1)[network.edges[kept]], network.weights[kept])
        membership = np.where(turn < k, size + np.arange(size), partition.membership)
        parts = agreement(taken, gold).hf1.mean(), (1 + robustness(rest, seed).ri) / 2, modularity(network, membership)
        rows.append([k, *np.maximum(parts, 0)])
    return np.array(rows)


def additive_weights(trials: pd.DataFrame) -> dict[str, np.ndarray]:
    """Weights for the three parts, from their spread over a search's trials. CRITIC's is σ × Σ (1 − ρ)."""
    done = trials[trials.state == "complete"]
    parts = pd.DataFrame({"hf1": done.hf1, "ri": (1 + done.ri) / 2, "q": done.q.clip(lower=0)})
    deviation = parts.std(ddof=0).clip(lower=1e-9).to_numpy()
    conflict = (1 - parts.corr().fillna(0)).sum().clip(lower=1e-9).to_numpy()
    weights = {"equal sum": np.ones(3), "inverse-variance sum": deviation**-2, "CRITIC sum": deviation * conflict}
    return {name: each / each.sum() for name, each in weights.items()}


def perturbation(parts: np.ndarray, trials: pd.DataFrame) -> pd.DataFrame:
    """Each objective at step k, as a share of its value at step 0."""
    curves = {"J (product)": parts[:, 1:].prod(axis=1)} | {
        name: parts[:, 1:] @ weights for name, weights in additive_weights(trials).items()
    }
    table = pd.DataFrame(curves, pd.Index(parts[:, 0].astype(int), name="k"))
    return table / table.iloc[0]
