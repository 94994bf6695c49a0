"""The user × item × channel tensor that `rat_ptf`, `senti_ptf` and `cp` factorize.

It is kept as its observed entries.
"""

from dataclasses import dataclass
from typing import Self

import numba
import numpy as np

from aspectra.recommend.arrays import Floats, Indices
from aspectra.storage import Stored

USER, ITEM, CHANNEL = MODES = range(3)


@dataclass(frozen=True)
class Factor(Stored):
    """One mode's vectors, one a row, and how uncertain each of their elements is."""

    mean: Floats
    variance: Floats

    @classmethod
    def exact(cls, mean: Floats) -> Self:
        return cls(mean, np.zeros_like(mean))


@dataclass(frozen=True)
class Tensor:
    shape: tuple[int, int, int]
    index: Indices  # mode × entry
    values: Floats

    def equations(
        self, mode: int, factors: list[Factor], noise: Floats | None = None
    ) -> tuple[Floats, Floats]:
        """The normal equations of each row of `mode`: Σ E[z·zᵀ] and Σ x·E[z] over its entries x.

        z is the elementwise product of an entry's vectors in the other two modes. Each term is
        divided by the `noise` of its channel.
        """
        first, second = (factors[other] for other in MODES if other != mode)
        weights = (np.ones(self.shape[CHANNEL]) if noise is None else 1 / noise)[
            self.index[CHANNEL]
        ]
        rank = first.mean.shape[1]
        gram, target = np.zeros((self.shape[mode], rank, rank)), np.zeros((self.shape[mode], rank))
        j, k = (self.index[other] for other in MODES if other != mode)
        moments = first.mean, first.variance, second.mean, second.variance
        _accumulate(gram, target, self.values, weights, self.index[mode], j, k, *moments)
        return gram, target


@numba.njit(cache=True)
def _accumulate(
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
