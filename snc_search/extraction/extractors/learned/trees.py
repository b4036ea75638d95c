"""Boosted trees as plain arrays."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numba import njit


@dataclass(frozen=True, eq=False)
class Trees:
    """Trees × nodes. Node 0 is a tree's root, and a leaf has 0 for its children."""

    baseline: float
    feature: np.ndarray
    threshold: np.ndarray
    children: np.ndarray
    value: np.ndarray

    @classmethod
    def of(cls, fitted: Any) -> Self:
        """From a HistGradientBoostingRegressor. It has no public way to show its trees, so a test guards this one."""
        trees = [tree.nodes for (tree,) in fitted._predictors]
        nodes = np.array([np.resize(each, max(map(len, trees))) for each in trees])
        children = np.stack([nodes["left"], nodes["right"]], axis=2)
        feature, threshold, value = (nodes[name].copy() for name in ("feature_idx", "num_threshold", "value"))
        return cls(fitted._baseline_prediction.item(), feature, threshold, children, value)

    def predict(self, examples: np.ndarray) -> np.ndarray:
        return _sums(examples, self.baseline, self.feature, self.threshold, self.children, self.value)


@njit(cache=True)
def _sums(
    examples: np.ndarray,
    baseline: float,
    feature: np.ndarray,
    limit: np.ndarray,
    children: np.ndarray,
    value: np.ndarray,
) -> np.ndarray:
    sums = np.full(len(examples), baseline)
    for row in range(len(examples)):
        for tree in range(len(feature)):
            node = 0
            while children[tree, node, 0]:
                node = children[tree, node, int(examples[row, feature[tree, node]] > limit[tree, node])]
            sums[row] += value[tree, node]
    return sums
