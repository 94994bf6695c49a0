"""Word vectors as the miner uses them: to let a word borrow what is known of words like it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from aspectra.text.embedding import Embeddings

Matrix = NDArray[np.float64]
CHUNK = 1000  # words compared with all the others at a time


@dataclass(frozen=True)
class Space:
    stems: pl.Series
    vectors: Matrix  # centred and of unit length; one more row, of zeros, for unknown stems

    @classmethod
    def of(cls, embeddings: Embeddings, language: str) -> Self:
        if not (found := embeddings.languages.get(language)) or found.stems.is_empty():
            return cls(pl.Series("stem", [], pl.String), np.zeros((1, 1)))
        # Uncentred, all of a small corpus's vectors point the same way.
        centred = found.vectors - found.vectors.mean(axis=0, dtype=np.float64)
        return cls(found.stems["stem"], unit(np.vstack([centred, np.zeros(centred.shape[1])])))

    def __getitem__(self, stems: pl.Series) -> Matrix:
        return self.vectors[positions(stems, self.stems)]

    def borrow(
        self, stems: pl.Series, known: pl.Series, values: Matrix, count: int
    ) -> tuple[Matrix, Matrix]:
        """For each stem, the mean `values` of its nearest `known` stems, and how near they are.

        `values` has a row for each known stem. A stem is not its own neighbour.
        """
        means, nearness = np.zeros((len(stems), values.shape[1])), np.zeros(len(stems))
        count, others = min(count, len(known)), self[known]
        vectors, own = self[stems], positions(stems, known)
        for start in range(0, len(stems) if count else 0, CHUNK):
            rows = slice(start, start + CHUNK)
            similar = product(vectors[rows], others.T).clip(0)
            similar[own[rows, None] == np.arange(len(known))] = 0
            nearest = np.sort(np.argpartition(-similar, count - 1)[:, :count])
            similar = np.take_along_axis(similar, nearest, axis=1)
            means[rows] = np.einsum("sn,snv->sv", shares(similar**4), values[nearest])
            nearness[rows] = similar.mean(axis=1)
        return means, nearness


def positions(stems: pl.Series, among: pl.Series) -> NDArray[np.int64]:
    """Where each stem stands among distinct others, or their number if it is not there."""
    places = pl.int_range(len(among), eager=True)
    found = stems.replace_strict(among, places, default=len(among), return_dtype=pl.Int64)
    return found.cast(pl.Int64).to_numpy()


def product(left: Matrix, right: Matrix) -> Matrix:
    with threadpool_limits(1):  # BLAS may round differently on more threads
        return left @ right


def unit(rows: Matrix) -> Matrix:
    scaled: Matrix = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-12)
    return scaled


def shares(rows: Matrix) -> Matrix:
    """Each row scaled to add up to 1, unless it is all zeros."""
    scaled: Matrix = rows / rows.sum(axis=1, keepdims=True).clip(1e-12)
    return scaled
