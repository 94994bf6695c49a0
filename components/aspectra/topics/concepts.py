"""Concepts: clusters of words with like vectors, which stand in for the paper's Babelfy."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from aspectra.text.embedding import Embedding
from aspectra.topics.corpus import Floats

WORDS_A_CONCEPT = 30
CLUSTERING_PASSES = 10
CONCEPT_TOKENS = 10  # a word's concept counts for this many of the word's own tokens


def meanings(stems: pl.Series, embedding: Embedding) -> Floats:
    """A unit vector for each stem, less what all have in common. A phrase sums its words'."""
    parts = pl.DataFrame({"stem": stems.str.split(" ")}).with_row_index("row").explode("stem")
    found = parts.join(embedding.stems.with_row_index("vector"), on="stem", maintain_order="left")
    vectors = np.zeros((len(stems), embedding.vectors.shape[1]), np.float32)
    np.add.at(vectors, found["row"].to_numpy(), embedding.vectors[found["vector"].to_numpy()])
    return unit(unit(vectors) - centre(unit(vectors)))


def cluster(vectors: Floats, seed: int) -> NDArray[np.intp]:
    """The concept of each vector, by spherical k-means."""
    count = len(vectors) // WORDS_A_CONCEPT
    concepts = np.zeros(len(vectors), np.intp)
    if count < 2:
        return concepts
    centres = np.random.default_rng(seed).choice(vectors, count, replace=False)
    for _ in range(CLUSTERING_PASSES):
        with threadpool_limits(1):  # BLAS may round differently on more threads
            concepts = (vectors @ unit(centres).T).argmax(axis=1)
        centres = np.zeros_like(centres)
        np.add.at(centres, concepts, vectors)
    return concepts


def share_topics(word_counts: Floats, concepts: NDArray[np.intp]) -> Floats:
    """Moves each word's counts towards the topics of the rest of its concept, keeping their sum.

    A frequent word hardly changes. A rare one, whose few tokens say little, follows its concept.
    """
    frequency = word_counts.sum(axis=1, keepdims=True)
    votes = word_counts / np.sqrt(frequency)  # or a concept's commonest word would speak for it
    pooled = np.zeros_like(votes)
    np.add.at(pooled, concepts, votes)
    # One vote for the corpus's topics serves a word that is alone in its concept.
    others = pooled[concepts] - votes + word_counts.sum(axis=0) / frequency.sum().clip(1)
    borrowed = CONCEPT_TOKENS * others / others.sum(axis=1, keepdims=True)
    shared: Floats = (word_counts + borrowed) * frequency / (frequency + CONCEPT_TOKENS)
    return shared


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-6)
    return scaled


def centre(vectors: Floats) -> Floats:
    """The mean vector, or zero if there are none."""
    mean: Floats = vectors.sum(axis=0) / np.float32(max(len(vectors), 1))
    return mean
