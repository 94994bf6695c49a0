"""A score is a sum of parts, each with a reason. Predictions, lists and explanations all add up
the same parts, which is what makes an explanation true.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from aspectra.recommend.arrays import Floats, Indices

Limits = tuple[float, float]
POSITIVE, EITHER_WAY = (0, np.inf), (-np.inf, np.inf)


@dataclass(frozen=True)
class Part:
    """One part of the score of every user for every item: the product `users @ items`.

    The product is never formed whole. `users` is sparse even where it has no zeros, because
    SciPy then adds in one order, where BLAS's order follows the threads and the size of a batch.
    """

    reason: str  # completes "It is recommended for ..."
    users: csr_array  # user × factor
    items: Floats | csr_array  # factor × item; columns past its last score 0
    details: pl.Series | None = None  # what each factor stands for, if it can be put in words
    ranks: bool = True  # False if it is the same for every item, and so no ground for choosing one
    limits: Limits = POSITIVE  # of its weight in a hybrid; most reasons are untrue if reversed
    usual: Floats | None = None  # taken off each user's products
    root: float | None = None  # if set, the score is this times the root of the product

    @classmethod
    def by_user(cls, reason: str, values: Floats, columns: int, limits: Limits = POSITIVE) -> Self:
        users = csr_array(values[:, None])
        return cls(reason, users, np.ones((1, columns)), ranks=False, limits=limits)

    @classmethod
    def by_item(cls, reason: str, values: Floats, rows: int, limits: Limits = POSITIVE) -> Self:
        return cls(reason, csr_array(np.ones((rows, 1))), values[None, :], limits=limits)

    def times(self, slope: float) -> Self:
        if self.root is not None:
            return replace(self, root=slope * self.root)
        return replace(self, users=slope * self.users)

    def rooted(self) -> Self:
        """For products that are mostly 0 and never below, and of which a few are very large."""
        return replace(self, root=1.0)

    def centred(self, items: int) -> Self:
        """This part less each user's mean over the catalogue: an item's lead on a usual one."""
        if self.root is not None:  # a usual item has none of it
            return self
        return replace(self, usual=self.users @ (self.items[:, :items].sum(axis=1) / items))

    def block(self, rows: Indices, columns: Indices) -> Floats:
        """Row × column: this part of a few users' scores. The columns are distinct and in order."""
        covered = columns[columns < self.items.shape[1]]
        values = np.zeros((len(rows), len(columns)))
        if isinstance(self.items, np.ndarray):
            self._add(self.users[rows] @ self.items[:, covered], values, rows)
        else:  # taking columns reads a whole sparse matrix, and the product is the smaller
            self._add((self.users[rows] @ self.items)[:, covered], values, rows)
        return values

    def add_to(self, scores: Floats, rows: Indices | slice) -> None:
        """Adds this part to those users' `scores`, which are row × column and contiguous."""
        self._add(self.users[rows] @ self.items, scores, rows)

    def _add(self, product: Floats | csr_array, scores: Floats, rows: Indices | slice) -> None:
        values = product if isinstance(product, np.ndarray) else product.data
        if self.root is not None:
            values = self.root * np.sqrt(values)
        if isinstance(product, np.ndarray):
            scores[:, : values.shape[1]] += values
        else:
            starts = np.arange(0, scores.size, scores.shape[1]).repeat(np.diff(product.indptr))
            np.add.at(scores.ravel(), starts + product.indices, values)
        if self.usual is not None:
            scores -= self.usual[rows, None]

    def by_factor(self, rows: Indices, columns: Indices) -> csr_array:
        """Pair × factor: what each factor gives to each pair of a row and a column."""
        products = self.users[rows]
        column = np.repeat(columns, np.diff(products.indptr))
        covered = column < self.items.shape[1]
        if covered.any():
            products.data[covered] *= self.items[products.indices[covered], column[covered]]
        products.data[~covered] = 0
        if self.root is not None:
            roots = np.sqrt(products.sum(axis=1))
            shares = self.root / np.where(roots > 0, roots, 1)
            products.data *= np.repeat(shares, np.diff(products.indptr))
        return products

    def at(self, rows: Indices, columns: Indices) -> Floats:
        """This part of each pair's score."""
        values: Floats = self.by_factor(rows, columns) @ np.ones(self.items.shape[0])
        return values if self.usual is None else values - self.usual[rows]
