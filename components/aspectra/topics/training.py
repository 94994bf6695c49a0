"""Runs the sampler in rounds, learns the prior between them, and averages the last samples."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from aspectra.topics.corpus import Corpus, Floats
from aspectra.topics.settings import LdaSettings

ROUNDS = 20
BURN_IN = 3  # rounds before the samples say anything about the prior
FIRST_ALPHA = 0.1
LEAST_ALPHA = 1e-3

# From α and each review's current topic proportions to each review's prior.
Prior = Callable[[Floats, Floats], Floats]


@dataclass(frozen=True)
class Estimate:
    word_counts: Floats  # vocabulary × topics
    proportions: Floats  # reviews × topics
    alpha: Floats

    @property
    def prevalence(self) -> Floats:
        return normalised(self.word_counts.sum(axis=0) + self.alpha)


def train(corpus: Corpus, settings: LdaSettings, seed: int, prior: Prior | None = None) -> Estimate:
    """Fits topics to `corpus`. With no `prior`, every review has α as its own."""
    from aspectra.topics.gibbs import Sampler

    count = settings.topics_for(len(corpus.words))
    sampler = Sampler(corpus, count, seed)
    alpha = np.full(count, FIRST_ALPHA if settings.alpha == "auto" else settings.alpha, np.float32)
    lengths = corpus.lengths[:, None].astype(np.float32)
    rounds = np.array_split(np.arange(settings.sweeps), min(ROUNDS, settings.sweeps))
    averaged = np.float32(max(len(rounds) // 4, 1))
    word_counts = np.zeros_like(sampler.word_topic)
    review_counts = np.zeros_like(sampler.review_topic)

    for done, sweeps in enumerate(rounds):
        if settings.alpha == "auto" and done >= BURN_IN and len(corpus.words):
            alpha = likelier_alpha(alpha, sampler.review_topic)
        if prior and done >= BURN_IN:
            priors = prior(alpha, sampler.review_topic / lengths)
        else:
            priors = np.tile(alpha, (len(lengths), 1))
        sampler.run(len(sweeps), priors, settings.beta)
        if done >= len(rounds) - averaged:
            word_counts += sampler.word_topic
            review_counts += sampler.review_topic
    return Estimate(word_counts / averaged, review_counts / averaged / lengths, alpha)


def likelier_alpha(alpha: Floats, review_topic: Floats, steps: int = 3) -> Floats:
    """Steps of Minka's fixed point towards the α under which these counts are likeliest.

        α_k ← α_k · Σ_d Σ_{i < n_dk} 1 / (α_k + i)  /  Σ_d Σ_{i < n_d} 1 / (Σα + i)

    n_dk counts review d's tokens of topic k, and n_d all its tokens.
    """
    counts = review_topic.T.astype(np.int32, order="C")
    # For each i, the number of reviews whose count exceeds it: all that the sums need.
    *by_topic, by_length = (
        len(review_topic) - np.bincount(row).cumsum() for row in (*counts, counts.sum(axis=0))
    )
    for _ in range(steps):
        gains = [np.sum(n / (a + np.arange(len(n)))) for a, n in zip(alpha, by_topic, strict=True)]
        loss = np.sum(by_length / (alpha.sum() + np.arange(len(by_length))))
        alpha = np.maximum(alpha * gains / loss, LEAST_ALPHA).astype(np.float32)
    return alpha


def normalised(counts: Floats) -> Floats:
    """Each column as shares that sum to one."""
    shares: Floats = (counts / counts.sum(axis=0, dtype=np.float64)).astype(np.float32)
    return shares
