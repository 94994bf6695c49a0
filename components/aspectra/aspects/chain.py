"""A linear-chain conditional random field (Lafferty et al., 2001), over many sentences at once."""

from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from aspectra.aspects.lookup import Matrix, Rows, shares
from aspectra.threads import repeatably

if TYPE_CHECKING:
    from scipy.sparse import csr_array

L2 = 3.0
ITERATIONS = 80


def marginals(scores: Matrix, moves: Matrix, sentences: Rows) -> tuple[Matrix, Matrix, float]:
    """Forward-backward: p(label) for each token, the moves expected, and log Z.

    `scores` is tokens × labels, `moves` is from × to, and `sentences` numbers each token's.
    """
    place = np.arange(len(scores)) - np.searchsorted(sentences, sentences)
    order = np.argsort(place, kind="stable")
    # Step k holds the token at place k + 1 of every sentence that is long enough.
    steps = [order[a:b] for a, b in pairwise(np.bincount(place).cumsum())]
    emit, move = np.exp(scores), np.exp(moves)
    forward, backward = emit.copy(), np.ones_like(emit)
    for rows in steps:
        forward[rows] *= np.einsum("ti,ij->tj", shares(forward[rows - 1]), move)
    scale = forward.sum(axis=1, keepdims=True)
    forward, emit = forward / scale, emit / scale
    for rows in reversed(steps):
        backward[rows - 1] = np.einsum("tj,ij->ti", emit[rows] * backward[rows], move)
    later = np.flatnonzero(place)
    expected = move * np.einsum("ti,tj->ij", forward[later - 1], (emit * backward)[later])
    return forward * backward, expected, float(np.log(scale).sum())


def train(
    features: "csr_array", offsets: Matrix, labels: Rows, sentences: Rows
) -> tuple[Matrix, Matrix]:
    """The features' weights and the moves', where scores are `features @ weights + offsets`."""
    from scipy.optimize import minimize

    kinds = offsets.shape[1]
    truth = np.eye(kinds)[labels]
    later = np.flatnonzero(np.diff(sentences) == 0) + 1
    seen = np.einsum("ti,tj->ij", truth[later - 1], truth[later])

    def loss(flat: Matrix) -> tuple[float, Matrix]:
        moves, weights = np.split(flat.reshape(-1, kinds), [kinds])
        scores = features @ weights + offsets
        likely, expected, log_z = marginals(scores, moves, sentences)
        value = log_z - np.sum(scores * truth) - np.sum(moves * seen) + L2 / 2 * np.sum(flat**2)
        gradient = np.vstack([expected - seen, features.T @ (likely - truth)])
        return value, gradient.ravel() + L2 * flat

    start = np.zeros((kinds + features.shape[1]) * kinds)
    with repeatably():
        best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS})
    moves, weights = np.split(best.x.reshape(-1, kinds), [kinds])
    return weights, moves
