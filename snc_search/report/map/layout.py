"""Where each vertex goes, so that communities sit together and no label covers another."""

import numpy as np

from snc_search.weighting.network import Network

BRIDGE_LENGTH = 1.4
COMMUNITY_GAP = 1.0
MARGIN = 5.0


def arrange(network: Network, membership: np.ndarray) -> np.ndarray:
    """Positions whose distances follow the network's, by stress majorisation. The long axis comes first."""
    from scipy.sparse.csgraph import shortest_path
    from scipy.spatial.distance import cdist

    apart = membership[:, None] != membership
    wanted = shortest_path(network.adjacency().toarray() * np.where(apart, BRIDGE_LENGTH, 1), directed=False)
    reached = np.isfinite(wanted)
    # The root keeps long chains from taking the whole page.
    wanted = np.where(reached, wanted, wanted[reached].max() + 1) ** 0.8 + COMMUNITY_GAP * apart
    weight = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    solver = np.linalg.pinv(np.diag(weight.sum(1)) - weight, hermitian=True)

    strength = weight * wanted

    def settle(points: np.ndarray) -> tuple[float, np.ndarray]:
        for _ in range(150):
            distance = cdist(points, points) + 1e-9
            pull = strength / distance
            points = solver @ (pull.sum(1)[:, None] * points - pull @ points)
        return float((weight * (distance - wanted) ** 2).sum()), points

    generator, starts = np.random.default_rng(0), max(1, min(12, 600 // network.vertices))
    centres = generator.normal(size=(starts, membership.max() + 1, 2)) * 4
    points = min(
        (settle(each[membership] + generator.normal(size=(network.vertices, 2))) for each in centres),
        key=lambda found: found[0],
    )[1]
    points -= points.mean(0)
    return points @ np.linalg.svd(points, full_matrices=False)[2].T


def spread_out(points: np.ndarray, boxes: np.ndarray, aspect: float, fill: float) -> np.ndarray:
    """Centres for boxes (width, height) near these points, with no overlap, covering about `fill` of a page."""
    from scipy.spatial import KDTree

    points = points if aspect > 1 else points[:, ::-1]
    area = (boxes + MARGIN).prod(1).sum() / fill
    page = np.array([aspect, 1]) * (area / aspect) ** 0.5
    centres = points / np.maximum(np.ptp(points, axis=0), 1e-9) * np.maximum(page - boxes.max(0), 1)
    for step in range(1, 10_000):
        # Only boxes within the largest one's reach can clash.
        first, second = KDTree(centres / (boxes.max(0) + MARGIN)).query_pairs(1, np.inf, output_type="ndarray").T
        needed = (boxes[first] + boxes[second]) / 2 + MARGIN
        offset = centres[first] - centres[second]
        overlap = needed - np.abs(offset)
        clash = np.flatnonzero((overlap > 0).all(1))
        if not len(clash):
            break
        # Each pair parts along the axis that costs less.
        axis = overlap[clash].argmin(1)
        push = (overlap[clash, axis] / 2 + 0.5) * np.where(offset[clash, axis] < 0, -1, 1)
        np.add.at(centres, (first[clash], axis), push)
        np.add.at(centres, (second[clash], axis), -push)
        centres *= 1.02 if step % 20 == 0 else 1
    return centres - (centres - boxes / 2).min(0)
