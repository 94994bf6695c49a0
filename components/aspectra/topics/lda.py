"""Latent Dirichlet allocation (Blei et al., 2003), as Ekinci and Omurca (2017) apply it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from aspectra.storage import Stored
from aspectra.text.embedding import Embedding
from aspectra.topics.corpus import Corpus, Floats
from aspectra.topics.settings import LdaSettings
from aspectra.topics.training import normalised, train
from aspectra.topics.vocabulary import Vocabulary


@dataclass(frozen=True)
class TopicModel(Stored):
    """One language's topics."""

    vocabulary: Vocabulary
    word_topic: Floats  # p(word | topic), as stems × topics
    prevalence: Floats  # each topic's share of the tokens
    alpha: Floats  # the prior on a review's topics

    @classmethod
    def fit(
        cls, tokens: pl.DataFrame, embedding: Embedding, settings: LdaSettings, seed: int
    ) -> Self:
        vocabulary = Vocabulary.fit(tokens, embedding.phrases)
        estimate = train(vocabulary.encode(tokens), settings, seed)
        word_topic = normalised(estimate.word_counts + settings.beta)
        return cls(vocabulary, word_topic, estimate.prevalence, estimate.alpha)

    @property
    def stems(self) -> pl.DataFrame:
        """`stem` and `word` for each row of `word_topic`. A phrase's stems have a space between."""
        return self.vocabulary.stems

    def priors(self, corpus: Corpus) -> Floats:
        """Each review's prior on its topics, as reviews × topics."""
        return np.tile(self.alpha, (len(corpus.lengths), 1))

    def proportions(self, corpus: Corpus) -> NDArray[np.float64]:
        """p(topic | review), as reviews × topics."""
        from aspectra.topics.inference import proportions

        return proportions(corpus.words, corpus.bounds, self.word_topic, self.priors(corpus))

    def top_words(self, count: int) -> NDArray[np.intp]:
        """The likeliest rows of `stems`, as topics × count."""
        return np.argsort(-self.word_topic.T, kind="stable")[:, :count]
