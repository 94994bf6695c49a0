"""Finds the training reviews that are nearest in meaning to a review."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from aspectra.storage import Stored
from aspectra.topics.concepts import centre, unit
from aspectra.topics.corpus import Corpus, Floats

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NEIGHBOURS = 30
MAX_ANCHORS = 10_000  # keeps the search linear in the corpus, and the saved model small
BATCH = 1_000


@dataclass(frozen=True)
class ReviewIndex(Stored):
    """The anchors, training reviews that others may have as neighbours, by their meaning."""

    word_vectors: Floats  # each scaled by its word's inverse document frequency
    mean: Floats  # what all reviews have in common
    anchors: NDArray[np.intp]  # rows of the training corpus
    anchor_vectors: Floats

    @classmethod
    def fit(cls, corpus: Corpus, meanings: Floats) -> Self:
        reviews = len(corpus.lengths)
        rarity = np.log1p(reviews / corpus.counts().sign().sum(axis=0))
        word_vectors = meanings * rarity[:, None].astype(np.float32)
        vectors = review_vectors(corpus, word_vectors)
        # A long review's topics are the better known.
        anchors = np.argsort(-corpus.lengths, kind="stable")[:MAX_ANCHORS]
        mean = centre(vectors)
        return cls(word_vectors, mean, anchors, unit(vectors[anchors] - mean))

    def neighbours(self, corpus: Corpus, *, training: bool = False) -> "csr_array":
        """Reviews × anchors, where each row averages one review's neighbours.

        If `corpus` is the `training` corpus, no review is its own neighbour.
        """
        from scipy.sparse import csr_array

        vectors = review_vectors(corpus, self.word_vectors) - self.mean
        shape = len(vectors), len(self.anchors)
        count = min(NEIGHBOURS, len(self.anchors) // 10)
        if not count:
            return csr_array(shape, dtype=np.float32)
        nearest = np.empty((len(vectors), count), np.intp)
        with threadpool_limits(1):  # BLAS may round differently on more threads
            for start in range(0, len(vectors), BATCH):
                similarity = vectors[start : start + BATCH] @ self.anchor_vectors.T
                if training:
                    own = np.flatnonzero(self.anchors // BATCH == start // BATCH)
                    similarity[self.anchors[own] - start, own] = -np.inf
                nearest[start : start + BATCH] = similarity.argpartition(-count)[:, -count:]
        weights = np.full(nearest.size, 1 / count, np.float32)
        return csr_array((weights, nearest.ravel(), np.arange(len(vectors) + 1) * count), shape)


def review_vectors(corpus: Corpus, word_vectors: Floats) -> Floats:
    return unit(corpus.counts().sqrt() @ word_vectors)
