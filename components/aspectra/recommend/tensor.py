"""The user × item × channel tensor that `rat_ptf`, `senti_ptf` and `cp` factorize.

It is kept as its observed entries.
"""

from dataclasses import dataclass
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
        from aspectra.recommend.tensor_kernel import equations

        others = [other for other in MODES if other != mode]
        first, second = ((factors[other].mean, factors[other].variance) for other in others)
        return equations(
            self.shape[mode],
            tuple(np.ascontiguousarray(self.index[axis]) for axis in (mode, *others, CHANNEL)),
            self.values,
            np.ones(self.shape[CHANNEL]) if noise is None else 1 / noise,
            first,
            second,
            tuple(range(first[0].shape[1])),
        )
