"""The compiled loops of the tensor models, kept apart because numba is slow to import."""

import numpy as np
from numba import njit

from aspectra.recommend.arrays import Floats, Indices


@njit(cache=True, nogil=True)
def add_products(
    totals: Floats,
    rows: Indices,
    weights: Floats,
    first: Floats,
    first_rows: Indices,
    second: Floats,
    second_rows: Indices,
) -> None:
    """For each entry, adds weight · first[j] ∘ second[k] to totals[i]."""
    for entry, weight in enumerate(weights):
        # Unsigned, so that numba does not check each index for a negative value.
        i, j = np.uint64(rows[entry]), np.uint64(first_rows[entry])
        k = np.uint64(second_rows[entry])
        for place in range(totals.shape[1]):
            totals[i, place] += weight * first[j, place] * second[k, place]


@njit(cache=True, nogil=True, error_model="numpy")
def solve(shared: Floats, matrices: Floats, vectors: Floats) -> Floats:
    """Solves (shared + matrix)·x = vector for each row, where that sum is positive definite.

    This is Cholesky's method. On systems so small, LAPACK spends most of its time being called.
    """
    size, solutions = len(shared), vectors.copy()
    root = np.empty((size, size))
    for row in range(len(vectors)):
        for i in range(size):
            for j in range(i + 1):
                rest = shared[i, j] + matrices[row, i, j]
                for k in range(j):
                    rest -= root[i, k] * root[j, k]
                # The diagonal is kept inverted, which turns each division into a product.
                root[i, j] = 1 / np.sqrt(rest) if i == j else rest * root[j, j]
            for k in range(i):
                solutions[row, i] -= root[i, k] * solutions[row, k]
            solutions[row, i] *= root[i, i]
        for i in range(size - 1, -1, -1):
            for k in range(i + 1, size):
                solutions[row, i] -= root[k, i] * solutions[row, k]
            solutions[row, i] *= root[i, i]
    return solutions
