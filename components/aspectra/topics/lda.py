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
        from aspectra.topics.gibbs import Sampler

        vocabulary = Vocabulary.fit(tokens, embedding.phrases)
        corpus = vocabulary.encode(tokens)
        count = settings.topics_for(len(corpus.words))
        alpha = np.full(count, 0.1 if settings.alpha == "auto" else settings.alpha, np.float32)
        sampler = Sampler(corpus, count, seed)
        sampler.run(settings.sweeps, np.tile(alpha, (len(corpus.lengths), 1)), settings.beta)
        smoothed = sampler.word_topic + settings.beta
        sizes = (sampler.totals + alpha).astype(np.float32)
        return cls(vocabulary, smoothed / smoothed.sum(axis=0), sizes / sizes.sum(), alpha)

    @property
    def stems(self) -> pl.DataFrame:
        """`stem` and `word` for each row of `word_topic`. A phrase's stems have a space between."""
        return self.vocabulary.stems

    def proportions(self, corpus: Corpus) -> NDArray[np.float64]:
        """p(topic | review), as reviews × topics."""
        from aspectra.topics.inference import proportions

        alpha = np.tile(self.alpha, (len(corpus.lengths), 1))
        return proportions(corpus.words, corpus.bounds, self.word_topic, alpha)

    def top_words(self, count: int) -> NDArray[np.intp]:
        """The likeliest rows of `stems`, as topics × count."""
        return np.argsort(-self.word_topic.T, kind="stable")[:, :count]
