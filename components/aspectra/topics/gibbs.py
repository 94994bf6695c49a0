"""Collapsed Gibbs sampling for LDA, on any number of threads with one result.

A token of word w in review d takes topic k with probability proportional to

    (n_dk + α_dk) · (n_wk + β) / (n_k + V·β)

where n_dk, n_wk and n_k count the other tokens of topic k in the review, of the word and in all,
α and β are the priors, and V is the size of the vocabulary.

The draw is a race: each topic takes an exponential time, divided by that weight, and the first one
wins. A token's times are a run from a pool of them, at a random offset. So each draw follows the
formula exactly, but those of one block are slightly correlated.

Reviews and words are each dealt into SHARDS groups. In one turn every group of reviews works on a
different group of words, so threads share no count but n_k, which is summed after the turn.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numba import get_num_threads, njit
from numpy.typing import NDArray

from aspectra.topics.corpus import Corpus, Floats, Integers

SHARDS = 4
OFFSETS = 4096  # into a pool that is drawn anew for each block, and fits the fastest cache
SHORTEST_TIME = 1e-12


class Sampler:
    """A Markov chain over the topics of a corpus's tokens."""

    def __init__(self, corpus: Corpus, count: int, seed: int) -> None:
        reviews, words = corpus.reviews, corpus.words
        shard = reviews % SHARDS
        turn = (words - shard) % SHARDS
        block = turn * SHARDS + shard
        order = np.argsort(block, kind="stable")
        self._bounds = np.searchsorted(block[order], np.arange(SHARDS**2 + 1))
        self._random = np.random.default_rng(seed).spawn(SHARDS)

        self.reviews, self.words = reviews[order], words[order]
        self.topics = self._random[0].integers(count, size=len(words), dtype=np.int32)
        # Counts are whole numbers held as floats, which spares the inner loop a conversion.
        self.review_topic = np.zeros((len(corpus.lengths), count), np.float32)
        self.word_topic = np.zeros((corpus.vocabulary_size, count), np.float32)
        np.add.at(self.review_topic, (self.reviews, self.topics), np.float32(1))
        np.add.at(self.word_topic, (self.words, self.topics), np.float32(1))
        self.totals = np.bincount(self.topics, minlength=count)

    def run(self, sweeps: int, alpha: Floats, beta: float) -> None:
        """Resamples every token `sweeps` times. `alpha` is reviews × topics."""
        with ThreadPoolExecutor(min(SHARDS, get_num_threads())) as threads:
            for turn in list(range(SHARDS)) * sweeps:
                changes = threads.map(partial(self._work, alpha, beta, turn), range(SHARDS))
                self.totals = self.totals + sum(changes)

    def _work(self, alpha: Floats, beta: float, turn: int, shard: int) -> NDArray[np.int64]:
        """Resamples one block of tokens, and returns the change in n_k."""
        start, stop = self._bounds[turn * SHARDS + shard :][:2]
        totals, random = self.totals.copy(), self._random[shard]
        resample(
            self.reviews[start:stop],
            self.words[start:stop],
            self.topics[start:stop],
            random.standard_exponential(OFFSETS + len(totals), np.float32).clip(SHORTEST_TIME),
            random.integers(OFFSETS, size=stop - start, dtype=np.uint16),
            self.review_topic,
            self.word_topic,
            totals,
            alpha,
            np.float32(beta),
        )
        return totals - self.totals


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def resample(
    reviews: Integers,
    words: Integers,
    topics: Integers,
    times: Floats,
    offsets: NDArray[np.uint16],
    review_topic: Floats,
    word_topic: Floats,
    totals: NDArray[np.int64],
    alpha: Floats,
    beta: np.float32,
) -> None:
    """Gives each token the topic that wins its race, and keeps the counts in step."""
    # Indices are unsigned, so that numba does not check each for a negative value.
    count, smoothing = np.uint32(len(totals)), np.float32(len(word_topic) * beta)
    inverse, speeds = (1 / (totals + smoothing)).astype(np.float32), np.float32(1) / times
    # Positive floats sort as their bits do. With its topic in the lowest bits, the winner is a
    # plain maximum, which the processor takes of many topics at once.
    low = np.int32(2 ** np.ceil(np.log2(count)) - 1)

    def add(d: np.uint32, w: np.uint32, topic: np.uint32, step: int) -> None:
        review_topic[d, topic] += np.float32(step)
        word_topic[w, topic] += np.float32(step)
        totals[topic] += step
        inverse[topic] = np.float32(1) / (np.float32(totals[topic]) + smoothing)

    for token in range(len(words)):
        d, w = np.uint32(reviews[token]), np.uint32(words[token])
        add(d, w, np.uint32(topics[token]), -1)
        best, offset = np.int32(0), np.uint64(offsets[token])
        for k in range(count):
            weight = (review_topic[d, k] + alpha[d, k]) * (word_topic[w, k] + beta) * inverse[k]
            bits = np.float32(weight * speeds[offset + k]).view(np.int32)
            best = max(best, np.int32(bits & ~low | np.int32(k)))
        topics[token] = winner = np.uint32(best & low)
        add(d, w, winner, 1)
