"""Word vectors as the miner uses them: to let a word borrow what is known of words like it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from aspectra.aspects.lookup import Lookup, Matrix, positions, shares, unit
from aspectra.text.embedding import Embedding

CHUNK = 1000  # words compared with all the others at a time
SHARPNESS = 4  # a neighbour counts by this power of its similarity


@dataclass(frozen=True)
class Space(Lookup):
    @classmethod
    def centred(cls, embedding: Embedding) -> Self:
        """Uncentred, all of a small corpus's vectors point the same way."""
        vectors = embedding.vectors.astype(np.float64)
        mean = vectors.sum(axis=0) / max(len(vectors), 1)
        return cls.of(embedding.stems["stem"], unit(vectors - mean))

    @property
    def stems(self) -> pl.Series:
        return self.keys["key"]

    def borrow(
        self, stems: pl.Series, known: pl.Series, values: Matrix, count: int
    ) -> tuple[Matrix, Matrix]:
        """For each stem, the mean `values` of its nearest `known` stems, and how near they are.

        `values` has a row for each known stem. A stem is not its own neighbour.
        """
        means, nearness = np.zeros((len(stems), values.shape[1])), np.zeros((len(stems), 1))
        count, others = min(count, len(known)), self[known]
        vectors, own = self[stems], positions(stems, known)
        with threadpool_limits(1):  # BLAS may round differently on more threads
            for start in range(0, len(stems) if count else 0, CHUNK):
                rows = slice(start, start + CHUNK)
                similar = (vectors[rows] @ others.T).clip(0)
                similar[own[rows, None] == np.arange(len(known))] = 0
                nearest = np.sort(np.argpartition(-similar, count - 1)[:, :count])
                similar = np.take_along_axis(similar, nearest, axis=1)
                weights = shares(similar**SHARPNESS)
                means[rows] = np.einsum("sn,snv->sv", weights, values[nearest])
                nearness[rows, 0] = (weights * similar).sum(axis=1)
        return means, nearness
