"""The compiled loops of the tensor models, kept apart because numba is slow to import."""

import numpy as np
from numba import njit

from aspectra.recommend.arrays import Floats, Indices


@njit(cache=True, nogil=True)
def equations(
    size: int,
    index: tuple[Indices, ...],
    values: Floats,
    weights: Floats,
    first: tuple[Floats, Floats],
    second: tuple[Floats, Floats],
    components: tuple[int, ...],
) -> tuple[Floats, Floats]:
    """For each row i, Σ w·E[z·zᵀ] and Σ w·x·E[z] over its entries x, with z = first[j] ∘ second[k].

    `index` has each entry's i, j, k and place in `weights`. A factor is its means and variances.
    A tuple's length is part of its type, so `components` has the loops unrolled for each rank.
    """
    rank = len(components)
    gram, target, z = np.zeros((size, rank, rank)), np.zeros((size, rank)), np.empty(rank)
    (a, a_variance), (b, b_variance) = first, second
    for entry in range(len(values)):
        # Unsigned, so that numba does not check each index for a negative value.
        i, j, k = np.uint64(index[0][entry]), np.uint64(index[1][entry]), np.uint64(index[2][entry])
        value, weight = values[entry], weights[np.uint64(index[3][entry])]
        for d in range(rank):
            z[d] = a[j, d] * b[k, d]
        for d in range(rank):
            square = (a[j, d] ** 2 + a_variance[j, d]) * (b[k, d] ** 2 + b_variance[k, d])
            gram[i, d, d] += weight * square
            weighted = weight * z[d]
            target[i, d] += weighted * value
            for e in range(d):
                gram[i, d, e] += weighted * z[e]
    for row in range(size):
        for d in range(rank):
            for e in range(d):
                gram[row, e, d] = gram[row, d, e]
    return gram, target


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
