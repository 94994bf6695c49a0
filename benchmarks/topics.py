"""LDA with 100 topics beside tomotopy, to the same held-out perplexity."""

from collections.abc import Iterator
from functools import partial

import numba
import numpy as np
import tomotopy

from aspectra.topics.corpus import Corpus
from aspectra.topics.lda import TopicModel
from aspectra.topics.model import Topics
from aspectra.topics.quality import completion
from aspectra.topics.settings import LdaSettings
from aspectra.topics.training import Estimate, normalised, train
from aspectra_flows.stages.tables import of_reviews, scan
from benchmarks.bench import ENGLISH, Bench, Row, timed

TOPICS, BETA, PEER_SWEEPS = 100, 0.01, 200
SWEEPS = range(80, 401, 10)  # ours, tried in turn until the peer's perplexity is reached


def run(bench: Bench) -> Iterator[Row]:
    """Each side learns its prior on topics, and both are scored by the same code."""
    build = bench.trained(ENGLISH) / "build"
    vocabulary = Topics.load(build / "topics/model").languages["en"].vocabulary
    reviews, tokens = scan("split/reviews", build).collect(), scan("tokenize/tokens", build)
    corpus, held_out = (
        vocabulary.encode(of_reviews(tokens, reviews.filter(part=part)))
        for part in ("train", "test")
    )
    settings = LdaSettings(count=TOPICS, alpha="auto", beta=BETA, sweeps=1)
    train(held_out, settings, 0)  # compiles

    def perplexity(estimate: Estimate) -> float:
        word_topic = normalised(estimate.word_counts + BETA)
        model = TopicModel(vocabulary, word_topic, estimate.prevalence, estimate.alpha)
        return float(np.exp(-completion(model, held_out).mean()))

    tried = iter(SWEEPS)
    sweeps = next(tried)
    for threads in (2, 1):
        numba.set_num_threads(threads)
        theirs, estimate = _peer(corpus, threads)
        goal = perplexity(estimate)
        while True:
            ours, estimate = timed(
                partial(train, corpus, settings.model_copy(update={"sweeps": sweeps}), 0)
            )
            if (reached := perplexity(estimate)) <= goal:
                break
            sweeps = next(tried)
        quality = f"Perplexity {reached:,.0f} in {sweeps} sweeps, and {goal:,.0f} in {PEER_SWEEPS}"
        work = f"LDA, {len(corpus.words):,} words, {threads} thread{'s' * (threads > 1)}"
        yield Row(work, "tomotopy", ours, theirs, quality)
    numba.set_num_threads(numba.config.NUMBA_NUM_THREADS)


def _peer(corpus: Corpus, threads: int) -> tuple[float, Estimate]:
    model = tomotopy.LDAModel(k=TOPICS, alpha=0.1, eta=BETA, seed=0)
    for words in np.split(corpus.words, corpus.bounds[1:-1]):
        model.add_doc(words.astype(str).tolist())
    seconds, _ = timed(lambda: model.train(PEER_SWEEPS, workers=threads))

    counts = np.zeros((corpus.vocabulary_size, TOPICS), np.float32)
    ours = np.array(list(model.used_vocabs), int)
    for review in model.docs:
        np.add.at(counts, (ours[review.words], review.topics), 1)
    return seconds, Estimate(counts, np.zeros(0, np.float32), np.array(model.alpha, np.float32))
