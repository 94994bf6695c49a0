"""Semantic LDA, which Ekinci and Omurca (2017) plan and do not specify. This is our reconstruction.

Words of one concept share their topics, and reviews that mean much the same share their topic
proportions. Review d's prior is α + Σα · m_d, where m_d is the mean proportions of its neighbours.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from aspectra.text.embedding import Embedding
from aspectra.topics.concepts import cluster, meanings, share_topics
from aspectra.topics.corpus import Corpus, Floats
from aspectra.topics.lda import TopicModel
from aspectra.topics.neighbours import ReviewIndex
from aspectra.topics.settings import LdaSettings
from aspectra.topics.training import normalised, train
from aspectra.topics.vocabulary import Vocabulary


@dataclass(frozen=True)
class SemanticLda(TopicModel):
    index: ReviewIndex
    anchor_proportions: Floats  # the index's anchors × topics

    @classmethod
    def fit(
        cls, tokens: pl.DataFrame, embedding: Embedding, settings: LdaSettings, seed: int
    ) -> Self:
        vocabulary = Vocabulary.fit(tokens, embedding.phrases)
        corpus = vocabulary.encode(tokens)
        vectors = meanings(vocabulary.stems["stem"], embedding)
        index = ReviewIndex.fit(corpus, vectors)
        neighbours = index.neighbours(corpus, training=True)

        def prior(alpha: Floats, proportions: Floats) -> Floats:
            # Half the strength: a training review's own words chose its neighbours, and at full
            # strength they would be counted twice.
            return informed(alpha, neighbours @ proportions[index.anchors]) / np.float32(2)

        estimate = train(corpus, settings, seed, prior)
        counts = share_topics(estimate.word_counts, cluster(vectors, seed))
        return cls(
            vocabulary,
            normalised(counts + settings.beta),
            estimate.prevalence,
            estimate.alpha,
            index,
            estimate.proportions[index.anchors],
        )

    def priors(self, corpus: Corpus) -> Floats:
        return informed(self.alpha, self.index.neighbours(corpus) @ self.anchor_proportions)


def informed(alpha: Floats, nearby: Floats) -> Floats:
    """Each review's prior, from the mean topic proportions of its neighbours."""
    prior: Floats = alpha + alpha.sum() * nearby
    return prior
