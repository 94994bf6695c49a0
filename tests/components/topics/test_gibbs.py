import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aspectra.topics import gibbs
from aspectra.topics.corpus import Corpus
from aspectra.topics.training import likelier_alpha

WORDS, TOPICS, BETA = 12, 5, 0.1


def random_corpus(seed, reviews):
    random = np.random.default_rng(seed)
    lengths = random.integers(1, 9, reviews, dtype=np.int32)
    corpus = Corpus(random.integers(WORDS, size=lengths.sum(), dtype=np.int32), lengths, WORDS)
    return corpus, random.uniform(0.05, 1, (reviews, TOPICS)).astype(np.float32)


def resample_slowly(reviews, words, topics, times, offsets, alpha):
    """The formula as written, with every count taken afresh for every token."""
    topics = topics.copy()
    for token, (d, w, offset) in enumerate(zip(reviews, words, offsets, strict=True)):
        others = np.arange(len(words)) != token
        n_d, n_w, n = (
            np.bincount(topics[others & among], minlength=TOPICS)
            for among in (reviews == d, words == w, True)
        )
        p = (n_d + alpha[d]) * (n_w + BETA) / (n + WORDS * BETA)
        topics[token] = np.argmin(times[offset : offset + TOPICS] / p)
    return topics


@given(st.integers(0, 1000))
def test_the_kernel_draws_what_the_formula_says(seed):
    corpus, alpha = random_corpus(seed, reviews=10)
    s = gibbs.Sampler(corpus, TOPICS, seed)
    random = np.random.default_rng(seed + 1)
    times = random.standard_exponential(100 + TOPICS, np.float32)
    draws = times, random.integers(100, size=len(s.words), dtype=np.uint16)
    expected = resample_slowly(s.reviews, s.words, s.topics, *draws, alpha)
    counts = s.review_topic, s.word_topic, s.totals
    gibbs.resample(s.reviews, s.words, s.topics, *draws, *counts, alpha, np.float32(BETA))
    assert s.topics.tolist() == expected.tolist()


def test_topics_are_drawn_in_proportion_to_their_weights():
    size, shares = 200_000, np.array([0.005, 0.045, 0.15, 0.3, 0.5], np.float32)
    corpus = Corpus(np.arange(size, dtype=np.int32), np.ones(size, np.int32), size)
    sampler = gibbs.Sampler(corpus, TOPICS, seed=0)
    sampler.run(1, np.tile(shares, (size, 1)), beta=1e4)  # which leaves the prior alone to decide
    assert sampler.totals / size == pytest.approx(shares, rel=0.1, abs=0.002)


@given(st.integers(0, 40))
def test_the_counts_stay_in_step_with_the_topics(reviews):
    corpus, alpha = random_corpus(0, reviews)
    sampler = gibbs.Sampler(corpus, TOPICS, seed=0)
    sampler.run(3, alpha, BETA)
    chosen = np.eye(TOPICS)[sampler.topics]
    assert np.array_equal(sampler.review_topic, np.eye(reviews)[sampler.reviews].T @ chosen)
    assert np.array_equal(sampler.word_topic, np.eye(WORDS)[sampler.words].T @ chosen)
    assert np.array_equal(sampler.totals, chosen.sum(axis=0))


def test_the_number_of_threads_changes_nothing(monkeypatch):
    corpus, alpha = random_corpus(0, reviews=20_000)

    def topics_on(threads):
        monkeypatch.setattr(gibbs, "get_num_threads", lambda: threads)
        sampler = gibbs.Sampler(corpus, TOPICS, seed=0)
        sampler.run(5, alpha, BETA)
        return sampler.topics.tolist()

    assert topics_on(1) == topics_on(2) == topics_on(4)


def test_a_planted_prior_is_learned():
    random = np.random.default_rng(0)
    alpha = [0.1, 0.4, 1.5]
    counts = random.multinomial(30, random.dirichlet(alpha, 5000)).astype(np.float32)
    learned = likelier_alpha(np.ones(3, np.float32), counts, steps=200)
    assert learned == pytest.approx(alpha, rel=0.1)
