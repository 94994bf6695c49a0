"""A score is a sum of parts, each with a reason. Predictions, lists and explanations all add up
the same parts, which is what makes an explanation true.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from aspectra.recommend.arrays import Floats, Indices


@dataclass(frozen=True)
class Part:
    """One part of the score of every user for every item: the product `users @ items`.

    The product is never formed whole. `users` is sparse even where it has no zeros, because
    SciPy then adds in one order, where BLAS's order follows the threads and the size of a batch.
    """

    reason: str  # completes "It is recommended for ..."
    users: csr_array  # user × factor
    items: Floats  # factor × item; columns past its last score 0
    details: pl.Series | None = None  # what each factor stands for, if it can be put in words
    ranks: bool = True  # False if it is the same for every item, and so no ground for choosing one

    @classmethod
    def by_user(cls, reason: str, values: Floats, columns: int) -> Self:
        return cls(reason, csr_array(values[:, None]), np.ones((1, columns)), ranks=False)

    @classmethod
    def by_item(cls, reason: str, values: Floats, rows: int) -> Self:
        return cls(reason, csr_array(np.ones((rows, 1))), values[None, :])

    def times(self, slope: float) -> Self:
        return replace(self, users=slope * self.users)

    def add_to(self, scores: Floats, rows: slice) -> None:
        """Adds this part to the scores of a batch of users for every item."""
        scores[:, : self.items.shape[1]] += self.users[rows] @ self.items

    def by_factor(self, rows: Indices, columns: Indices) -> csr_array:
        """Pair × factor: what each factor gives to each pair of a row and a column."""
        products = self.users[rows]
        column = np.repeat(columns, np.diff(products.indptr))
        covered = column < self.items.shape[1]
        products.data[covered] *= self.items[products.indices[covered], column[covered]]
        products.data[~covered] = 0
        return products

    def at(self, rows: Indices, columns: Indices) -> Floats:
        """This part of each pair's score."""
        values: Floats = self.by_factor(rows, columns) @ np.ones(len(self.items))
        return values
