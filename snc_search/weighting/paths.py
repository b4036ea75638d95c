"""Shortest paths between all vertices, 64 sources at a time.

Here and in the other kernels, vertex v's neighbours are `neighbours[starts[v] : starts[v + 1]]`.
"""

import numpy as np
from numba import njit


@njit(cache=True)
def path_totals(starts: np.ndarray, neighbours: np.ndarray) -> tuple[int, int]:
    """Return the sum of all shortest paths' lengths, and the number of ordered pairs that have a path."""
    vertices = len(starts) - 1
    # Bit s of reached[v] says that source s is within the current number of steps of v.
    reached, wider = np.empty(vertices, np.uint64), np.empty(vertices, np.uint64)
    length = pairs = 0
    for first in range(0, vertices, 64):
        for vertex in range(vertices):
            reached[vertex] = 1 << (vertex - first) if first <= vertex < first + 64 else 0
        for steps in range(1, vertices):
            arrivals = 0
            for vertex in range(vertices):
                sources = reached[vertex]
                for slot in range(starts[vertex], starts[vertex + 1]):
                    sources |= reached[neighbours[np.uint64(slot)]]
                wider[vertex] = sources
                arrivals += _bit_count(sources ^ reached[vertex])
            if not arrivals:
                break
            length += steps * arrivals
            pairs += arrivals
            reached, wider = wider, reached
    return length, pairs


@njit(cache=True)
def _bit_count(word: np.uint64) -> int:
    count = 0
    while word:  # compiles to one instruction
        word &= word - np.uint64(1)
        count += 1
    return count
