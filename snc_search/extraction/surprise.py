"""How far a count is from what chance would give."""

import numpy as np


def surprise(observed: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """The signed root of Poisson's deviance, ±√(2 (c ln(c / e) − c + e)). By chance it is about standard normal."""
    ratio = np.divide(observed, expected, out=np.ones(np.shape(observed)), where=(observed > 0) & (expected > 0))
    return np.sign(observed - expected) * np.sqrt(np.maximum(0, 2 * (observed * np.log(ratio) - observed + expected)))
