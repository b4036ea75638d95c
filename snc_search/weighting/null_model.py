"""The null model: the same degrees, rewired towards more triangles and longer paths."""

import numpy as np
from numba import njit

from snc_search.weighting.paths import path_totals

TRIES = 10_000
PICKS_PER_TRY = 5
GROWTH = 2  # the paper's 1 + z
NEAR_PERCENT = 95


@njit(cache=True)
def rewire(
    starts: np.ndarray, neighbours: np.ndarray, linked: np.ndarray, triangles: int, draws: np.ndarray
) -> tuple[int, int]:
    """Turn a connected graph into its null model, in place.

    Each try picks a path d–b–a–c–e and swaps b–d and c–e for b–c and d–e. The swap is kept if the graph stays
    connected, and transitivity and mean path length both rise without passing twice their first values. As
    degrees never change, these are compared as whole numbers: triangles, and the sum of the path lengths.

    Args:
        starts: Where each vertex's neighbours start.
        neighbours: Each vertex's neighbours in rising order. Changed.
        linked: The dense adjacency matrix. Changed.
        triangles: The graph's number of triangles.
        draws: For each try, five numbers in [0, 1) that pick a, b, c, d and e among the eligible vertices.

    Returns:
        The null model's number of triangles and its sum of path lengths.
    """
    length, pairs = path_totals(starts, neighbours)
    most_triangles, most_length = GROWTH * triangles, GROWTH * length
    inner, eligible = np.empty(len(linked), np.int64), np.empty(len(linked), np.int64)
    inner_count = 0
    for vertex in range(len(linked)):
        inner[inner_count] = vertex
        inner_count += starts[vertex + 1] - starts[vertex] > 1

    for attempt in range(len(draws)):
        near = 100 * triangles >= NEAR_PERCENT * most_triangles and 100 * length >= NEAR_PERCENT * most_length
        if near or triangles == most_triangles:  # at the limit, no swap can be kept any more
            break
        a = inner[int(draws[attempt, 0] * inner_count)]
        count = 0
        for slot in range(starts[a], starts[a + 1]):
            eligible[count] = vertex = neighbours[slot]
            count += starts[vertex + 1] - starts[vertex] > 1
        if count < 2:
            continue
        first, second = int(draws[attempt, 1] * count), int(draws[attempt, 2] * (count - 1))
        b, c = eligible[first], eligible[second + (second >= first)]
        if linked[b, c]:
            continue
        d = _neighbour_except(starts, neighbours, b, a, draws[attempt, 3])
        e = _neighbour_except(starts, neighbours, c, a, draws[attempt, 4])
        if d == e or linked[d, e]:
            continue

        # Triangles go first, as they need no change to the graph and rule out most swaps. An edge c–d or b–e
        # seems to close a triangle on both new edges, but each of those needs an edge that the swap removes.
        gain = _closed(starts, neighbours, linked, b, c, d) + _closed(starts, neighbours, linked, e, d, c)
        gain -= 2 * (linked[c, d] + linked[b, e])
        if not 0 < gain <= most_triangles - triangles:
            continue
        _swap(starts, neighbours, linked, b, c, d, e)
        new_length, new_pairs = path_totals(starts, neighbours)
        if new_pairs == pairs and length < new_length <= most_length:
            triangles, length = triangles + gain, new_length
        else:
            _swap(starts, neighbours, linked, b, d, c, e)
    return triangles, length


@njit(cache=True)
def _neighbour_except(starts: np.ndarray, neighbours: np.ndarray, vertex: int, barred: int, draw: float) -> int:
    slot = starts[vertex] + int(draw * (starts[vertex + 1] - starts[vertex] - 1))
    return np.int64(neighbours[slot + (neighbours[slot] >= barred)])  # type: ignore[return-value]


@njit(cache=True)
def _closed(starts: np.ndarray, neighbours: np.ndarray, linked: np.ndarray, vertex: int, new: int, old: int) -> int:
    """Count how many more neighbours a vertex shares with its new partner than with its old one."""
    gain = 0
    for slot in range(starts[vertex], starts[vertex + 1]):
        gain += linked[new, neighbours[slot]] - linked[old, neighbours[slot]]
    return gain


@njit(cache=True)
def _swap(starts: np.ndarray, neighbours: np.ndarray, linked: np.ndarray, b: int, c: int, d: int, e: int) -> None:
    """Replace b–d and c–e with b–c and d–e, keeping the neighbours in rising order."""
    for vertex, old, new in ((b, d, c), (c, e, b), (d, b, e), (e, c, d)):
        linked[vertex, old], linked[vertex, new] = 0, 1
        slot = starts[vertex]
        while neighbours[slot] != old:
            slot += 1
        while slot > starts[vertex] and neighbours[slot - 1] > new:
            neighbours[slot] = neighbours[slot - 1]
            slot -= 1
        while slot + 1 < starts[vertex + 1] and neighbours[slot + 1] < new:
            neighbours[slot] = neighbours[slot + 1]
            slot += 1
        neighbours[slot] = new
