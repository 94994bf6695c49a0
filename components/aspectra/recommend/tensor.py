"""The user × item × channel tensor that `rat_ptf`, `senti_ptf` and `cp` factorize.

It is kept as its observed entries.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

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

    @cached_property
    def moments(self) -> Floats:
        """E[v·vᵀ] of each vector v, flattened to a row."""
        size, rank = self.mean.shape
        moments: Floats = np.einsum("id,ie->ide", self.mean, self.mean).reshape(size, rank * rank)
        moments[:, :: rank + 1] += self.variance
        return moments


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
        from aspectra.recommend.tensor_kernel import add_products

        first, second = (factors[other] for other in MODES if other != mode)
        i, (j, k) = self.index[mode], (self.index[other] for other in MODES if other != mode)
        weights = (np.ones(self.shape[CHANNEL]) if noise is None else 1 / noise)[
            self.index[CHANNEL]
        ]
        size, rank = self.shape[mode], first.mean.shape[1]
        gram, target = np.zeros((size, rank * rank)), np.zeros((size, rank))
        add_products(gram, i, weights, first.moments, j, second.moments, k)
        add_products(target, i, weights * self.values, first.mean, j, second.mean, k)
        return gram.reshape(size, rank, rank), target
