"""Ward's clustering, where each point has a weight."""

import numpy as np

from aspectra.aspects.lookup import Matrix, Rows


def ward(points: Matrix, weights: Matrix, count: int) -> Rows:
    """For each point, the first point of its cluster, when `count` clusters are left.

    Heavy points cost much to merge, so common terms stay apart and rare ones gather round them.
    """
    centres, weights, cluster = points.copy(), weights.copy(), np.arange(len(points))

    def costs(row: int) -> Matrix:
        distances = ((centres - centres[row]) ** 2).sum(axis=1)
        cost = distances * weights * weights[row] / (weights + weights[row])
        others = cluster == np.arange(len(points))
        others[row] = False
        return np.where(others, cost, np.inf)

    table = np.array([costs(row) for row in range(len(points))])
    for _ in range(len(points) - count):
        kept, gone = both = sorted(divmod(int(table.argmin()), len(points)))
        centres[kept] = np.average(centres[both], axis=0, weights=weights[both])
        weights[kept] += weights[gone]
        cluster[cluster == gone] = kept
        table[gone] = table[:, gone] = np.inf
        table[kept] = table[:, kept] = costs(kept)
    return cluster
