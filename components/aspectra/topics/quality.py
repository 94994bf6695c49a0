"""How well topics fit reviews that they were not fitted on."""

import numpy as np
from numpy.typing import NDArray

from aspectra.topics.corpus import Corpus
from aspectra.topics.lda import TopicModel

TOP_WORDS = 10


def completion(model: TopicModel, corpus: Corpus) -> NDArray[np.float64]:
    """The log probability of the even-numbered words of each review, given its odd ones."""
    observed, hidden = corpus.halves()
    proportions, reviews = model.proportions(observed), hidden.reviews
    probability = np.zeros(len(hidden.words))
    for in_review, of_word in zip(proportions.T, model.word_topic.T, strict=True):
        probability += in_review[reviews] * of_word[hidden.words]
    return np.log(probability)


def coherence(model: TopicModel, corpus: Corpus) -> float:
    """The mean NPMI of the pairs among each topic's top words.

    NPMI is log(p(a, b) / (p(a)·p(b))) / −log p(a, b), where p is the share of reviews that hold
    the words. It runs from −1 (never together) through 0 (independent) to 1 (never apart).
    """
    holds = corpus.counts().sign().astype(np.int64).tocsc()
    scores: list[float] = []
    for words in model.top_words(TOP_WORDS):
        p = (holds[:, words].T @ holds[:, words]).toarray() / len(corpus.lengths)
        a, b = np.triu_indices(len(words), 1)
        with np.errstate(divide="ignore", invalid="ignore"):
            npmi = np.log(p[a, b] / (p[a, a] * p[b, b])) / -np.log(p[a, b])
        scores.extend(np.select([p[a, b] == 0, p[a, b] == 1], [-1, 1], npmi))
    return float(np.mean(scores)) if scores else 0.0
