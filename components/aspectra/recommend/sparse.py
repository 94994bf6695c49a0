"""Sparse matrices: saving, scaling, pruning and factorizing them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from aspectra.recommend.arrays import Floats
from aspectra.storage import Stored

POWER_ITERATIONS = 3
SPARE_DIRECTIONS = 8
ROOMY = 10_000  # items


@dataclass(frozen=True)
class SparseMatrix(Stored):
    values: NDArray[np.float32]
    columns: NDArray[np.int32]
    bounds: NDArray[np.int32]
    width: int

    @classmethod
    def of(cls, matrix: csr_array) -> Self:
        matrix = csr_array(matrix).sorted_indices()
        columns, bounds = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
        return cls(matrix.data.astype(np.float32), columns, bounds, matrix.shape[1])

    @cached_property
    def matrix(self) -> csr_array:
        arrays = self.values.astype(np.float64), self.columns, self.bounds
        return csr_array(arrays, (len(self.bounds) - 1, self.width))


def scale_rows(matrix: csr_array, by: Floats) -> csr_array:
    return csr_array(diags_array(by) @ matrix).sorted_indices()


def scale_columns(matrix: csr_array, by: Floats) -> csr_array:
    arrays = matrix.data * by[matrix.indices], matrix.indices, matrix.indptr
    return csr_array(arrays, matrix.shape, copy=True)


def unit_rows(matrix: csr_array) -> csr_array:
    """Each row at length 1, unless it is all zeros."""
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    return scale_rows(matrix, 1 / np.where(lengths > 0, lengths, 1))


def unit_vectors(vectors: Floats) -> Floats:
    """The same, for a dense array."""
    lengths = np.sqrt(np.sum(vectors**2, axis=1, keepdims=True))
    return vectors / np.where(lengths > 0, lengths, 1)


def largest(matrix: csr_array, count: int) -> csr_array:
    """The `count` largest entries of each row; of equal ones, the leftmost."""
    kept = matrix.sorted_indices()
    for row in np.flatnonzero(np.diff(kept.indptr) > count):
        values = kept.data[kept.indptr[row] : kept.indptr[row + 1]]
        least = np.partition(values, -count)[-count]
        above, tied = values > least, np.flatnonzero(values == least)
        values *= above
        values[tied[: count - np.count_nonzero(above)]] = least
    kept.eliminate_zeros()
    return kept


def room(count: int, items: int) -> int:
    """How many entries to keep for each item: `count`, or down to a fifth in a huge catalogue."""
    return max(count * ROOMY // max(items, ROOMY), count // 5)


def directions(matrix: csr_array, count: int, seed: int) -> Floats:
    """Column × direction: the leading right singular vectors, by a randomized SVD.

    There are no more of them than the matrix's rank.
    """
    vectors = np.random.default_rng(seed).normal(size=(matrix.shape[1], count + SPARE_DIRECTIONS))
    for _ in range(POWER_ITERATIONS + 1):
        vectors = matrix.T @ _axes(matrix @ vectors)
    return np.ascontiguousarray(_axes(vectors)[:, :count])


def _axes(columns: Floats) -> Floats:
    """The left singular vectors of a tall array, the leading ones first, less those of size 0.

    Going through the small Gram matrix takes a fraction of the time and memory of a QR or an SVD.
    """
    squares, turns = (found[..., ::-1] for found in np.linalg.eigh(columns.T @ columns))
    kept = squares > 1e-12 * squares.max(initial=0)
    axes: Floats = columns @ (turns[:, kept] / np.sqrt(squares[kept]))
    return axes
