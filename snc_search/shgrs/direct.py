"""Direct relatedness of synsets: min(1, 2 × the largest NIC of a common ancestor / (NIC(a) + NIC(b)))."""

from collections.abc import Sequence

import numpy as np
from numba import njit

from snc_search.shgrs.lexicon import Lexicon

UNKNOWN = -1


def direct(
    lexicon: Lexicon, rows: Sequence[int] | np.ndarray, columns: Sequence[int] | np.ndarray, floor: float = 0.0
) -> np.ndarray:
    """Every pair of synsets, with 0 for a value under `floor` and for an UNKNOWN one."""
    ancestors = lexicon.links["ancestors"]
    pairs = np.array(rows, np.int64), np.array(columns, np.int64)
    return _direct(*pairs, ancestors.bounds, ancestors.targets, lexicon.content, float(floor))


@njit(cache=True)
def _direct(
    rows: np.ndarray, columns: np.ndarray, bounds: np.ndarray, ancestors: np.ndarray, content: np.ndarray, floor: float
) -> np.ndarray:
    """Group the columns under their ancestors, so that only pairs with a specific enough one are visited."""
    result = np.zeros((len(rows), len(columns)), np.float32)
    groups = []
    for j, b in enumerate(columns):
        if b != UNKNOWN:
            for ancestor in ancestors[bounds[b] : bounds[b + 1]]:
                groups.append(ancestor * len(columns) + j)
    members = np.sort(np.array(groups))
    for i, a in enumerate(rows):
        if a == UNKNOWN:
            continue
        for ancestor in ancestors[bounds[a] : bounds[a + 1]]:
            if 2 * content[ancestor] < floor * content[a] and ancestor != a:
                continue
            place = np.searchsorted(members, ancestor * len(columns))
            while place < len(members) and members[place] // len(columns) == ancestor:
                j = members[place] % len(columns)
                b, place = columns[j], place + 1
                value = 1.0 if a == b else min(1.0, 2 * content[ancestor] / max(content[a] + content[b], 1e-12))
                if value >= floor and value > result[i, j]:
                    result[i, j] = value
    return result
