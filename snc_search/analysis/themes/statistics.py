"""Intervals and corrections that the tables of themes share."""

import numpy as np

from snc_search.study.execution.outcome import Z_95


def two_sided_p(z: np.ndarray) -> np.ndarray:
    from scipy.special import ndtr

    return 2 * ndtr(-np.abs(z))


def false_discovery_rates(p: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's q for each p."""
    order = np.argsort(p)[::-1]
    q = np.empty(len(p))
    q[order] = np.minimum.accumulate(p[order] * len(p) / np.arange(len(p), 0, -1))
    return q


def wilson_interval(count: np.ndarray, total: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The 95% interval of a share."""
    centre = (count + Z_95**2 / 2) / (total + Z_95**2)
    reach = Z_95 * np.sqrt(count * (total - count) / total + Z_95**2 / 4) / (total + Z_95**2)
    return (centre - reach).clip(0, 1), (centre + reach).clip(0, 1)
