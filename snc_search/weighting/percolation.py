"""How many vertices a graph can lose at random before it falls apart."""

import numpy as np
from numba import njit


@njit(cache=True)
def removal_orders(draws: np.ndarray) -> np.ndarray:
    """Turn each row of numbers in [0, 1) into a uniform permutation, by the Fisher-Yates shuffle."""
    orders = np.empty(draws.shape, np.uint32)
    for run in range(len(draws)):
        for vertex in range(draws.shape[1]):
            place = int(draws[run, vertex] * (vertex + 1))
            orders[run, vertex] = orders[run, place]
            orders[run, place] = vertex
    return orders


@njit(cache=True)
def removals_at_peak(starts: np.ndarray, neighbours: np.ndarray, orders: np.ndarray) -> np.ndarray:
    """For each removal order, count the vertices gone when the second-largest component first peaks.

    Components are hard to split and easy to join, so each order is played backwards with union-find
    (Newman and Ziff's method).
    """
    runs, vertices = orders.shape
    peaks = np.empty(runs, np.int64)
    parent = np.empty(vertices, np.uint32)
    size = np.empty(vertices, np.uint32)  # of a root's component; 0 for a vertex that is still away
    of_size = np.empty(vertices + 1, np.int64)  # how many components have each size
    present = np.empty(vertices, np.uint32)
    for run in range(runs):
        size[:] = 0
        of_size[:] = 0
        largest = second = peak = 0
        for removed in range(vertices - 1, -1, -1):
            root = orders[run, removed]
            # Listing the neighbours that are present first avoids a branch that no processor can predict.
            count = 0
            for slot in range(starts[root], starts[root + 1]):
                present[count] = neighbours[slot]
                count += size[neighbours[slot]] > 0

            parent[root], size[root] = root, 1
            of_size[1] += 1
            for index in range(count):
                other = parent[parent[present[index]]]  # nearly always a root: one branch fewer
                while parent[other] != other:
                    parent[other] = parent[parent[other]]
                    other = parent[other]
                if other != root:
                    of_size[size[root]] -= 1
                    of_size[size[other]] -= 1
                    if size[other] > size[root]:
                        root, other = other, root
                    parent[other] = root
                    size[root] += size[other]
                    of_size[size[root]] += 1

            joined = size[root]
            if of_size[largest]:  # the largest component so far is still on its own
                second = max(second, min(joined, largest))
            largest = max(largest, joined)
            while second and of_size[second] <= (second == largest):
                second -= 1
            if second >= peak:  # backwards, the last to reach the peak is the first
                peak, peaks[run] = second, removed
            if vertices - largest < peak:  # too few are left outside the largest component to peak again
                break
    return peaks
