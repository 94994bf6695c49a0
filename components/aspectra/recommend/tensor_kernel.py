"""The compiled loop of `Tensor.equations`, kept apart because numba is slow to import."""

import numba
import numpy as np

from aspectra.recommend.arrays import Floats, Indices


@numba.njit(cache=True)
def accumulate(
    gram: Floats,
    target: Floats,
    values: Floats,
    weights: Floats,
    rows: Indices,
    first_rows: Indices,
    second_rows: Indices,
    first_mean: Floats,
    first_variance: Floats,
    second_mean: Floats,
    second_variance: Floats,
) -> None:
    rank = target.shape[1]
    z = np.empty(rank)
    for entry in range(len(values)):
        i, j, k = rows[entry], first_rows[entry], second_rows[entry]
        weight = weights[entry]
        for d in range(rank):
            b, c = first_mean[j, d], second_mean[k, d]
            var_b, var_c = first_variance[j, d], second_variance[k, d]
            z[d] = b * c
            target[i, d] += weight * values[entry] * z[d]
            gram[i, d, d] += weight * (var_b * var_c + var_b * c * c + var_c * b * b)  # var z[d]
        for d in range(rank):
            for e in range(rank):
                gram[i, d, e] += weight * z[d] * z[e]
