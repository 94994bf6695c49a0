"""Learns what each part of a hybrid is worth, from its values on held-out reviews.

`values` is always pair × part. `limits` holds each part's lowest and highest weight.
"""

import numpy as np
from scipy.sparse import csr_array

from aspectra.recommend.arrays import Floats, Indices, sums

TYPICAL_EFFECT = 0.015  # of a part on a rating, both in standard deviations
TAIL = 3  # degrees of freedom of the prior on effects
REWEIGHTINGS = 20
CHOICE_PENALTY = 30.0
NEWTON_STEPS = 20
CONVERGED = 0.01  # gain in log likelihood


def rating_weights(values: Floats, errors: Floats, limits: Floats) -> Floats:
    """The weights under which the parts add up to `errors`.

    Ratings are mostly noise, so the prior holds the many faint effects near 0. It is a Student's
    t, whose tails leave a strong effect alone.
    """
    sizes = _sizes(values)
    scaled, noise = values / sizes, np.sqrt(np.sum(errors**2) / max(len(errors), 1)) + 1e-9
    gram, target = scaled.T @ scaled, scaled.T @ errors / noise
    effects = np.zeros(len(sizes))
    for _ in range(REWEIGHTINGS):
        penalty = (TAIL + 1) / (TAIL * TYPICAL_EFFECT**2 + effects**2)
        effects = _minimum(gram + np.diag(penalty), target, limits * (sizes / noise)[:, None])
    weights: Floats = effects * noise / sizes
    return weights


def choice_weights(
    values: Floats, lists: Indices, chosen: Floats, stands_for: Floats, limits: Floats
) -> Floats:
    """The weights under which a softmax over each list makes its `chosen` items likeliest.

    `chosen` adds up to 1 in each list. A list is a sample of the catalogue, in which each item
    `stands_for` a number of others. This is a conditional logit, fitted by Newton's method.
    """
    count = len(np.unique(lists))
    by_list = csr_array((np.ones(len(lists)), (lists, np.arange(len(lists)))), (count, len(lists)))
    scaled = values - (by_list @ values / sums(lists, None, count)[:, None])[lists]
    sizes = _sizes(scaled)
    scaled /= sizes
    ridge = CHOICE_PENALTY * np.eye(len(sizes))

    def judge(weights: Floats) -> tuple[Floats, float]:
        scores = scaled @ weights
        highest = np.full(count, -np.inf)
        np.maximum.at(highest, lists, scores)
        odds = np.exp(scores - highest[lists]) * stands_for
        totals = by_list @ odds
        loss = np.sum(np.log(totals) + highest) - chosen @ scores + weights @ ridge @ weights / 2
        return odds / totals[lists], float(loss)

    weights = np.zeros(len(sizes))
    chances, loss = judge(weights)
    for _ in range(NEWTON_STEPS):
        weighted = scaled * chances[:, None]
        expected = by_list @ weighted
        curvature = scaled.T @ weighted - expected.T @ expected + ridge
        slope = scaled.T @ (chances - chosen) + ridge @ weights
        step = _minimum(curvature, curvature @ weights - slope, limits * sizes[:, None]) - weights
        while (judged := judge(weights + step))[1] > loss + CONVERGED:
            step /= 2
        weights, gain, (chances, loss) = weights + step, loss - judged[1], judged
        if gain < CONVERGED:
            break
    return weights / sizes


def _sizes(values: Floats) -> Floats:
    """Each column's root mean square, or 1 for one of zeros, which then weighs nothing."""
    sizes = np.sqrt(np.sum(values**2, axis=0) / max(len(values), 1))
    return np.where(sizes > 1e-9, sizes, 1.0)


def _minimum(matrix: Floats, target: Floats, limits: Floats) -> Floats:
    """The w with the least wᵀ·matrix·w / 2 − target·w within its limits."""
    from scipy.optimize import lsq_linear

    root = np.linalg.cholesky(matrix)
    found: Floats = lsq_linear(root.T, np.linalg.solve(root, target), limits.T, "bvls").x
    return found
