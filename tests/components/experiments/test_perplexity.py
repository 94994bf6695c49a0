import numpy as np
import polars as pl

from aspectra.experiments.perplexity import by_sweeps_and_topics
from aspectra.text.embedding import Embeddings, EmbedSettings
from aspectra.text.tokens import TOKENS
from aspectra.topics.model import TopicSettings


def test_perplexity_falls_with_sweeps_and_up_to_the_planted_number_of_topics(defaults):
    random = np.random.default_rng(0)
    rows = [
        (review, "en", 0, 0, 0, 0, word, word, "noun", False, 0, 1)
        for review in range(400)
        for word in (f"{'abcd'[review % 4]}word{n}" for n in random.integers(20, size=12))
    ]
    tokens = pl.DataFrame(rows, TOKENS, orient="row")
    train, test = tokens.filter(pl.col("review") < 320), tokens.filter(pl.col("review") >= 320)
    embeddings = Embeddings.fit(train, EmbedSettings(dimensions=8, epochs=1), seed=0)
    settings = TopicSettings(**defaults["topics"] | {"models": ["lda"], "count": 4, "sweeps": 40})

    table = by_sweeps_and_topics(
        train, test, embeddings, settings, 0, sweeps=[1, 40], topics=[2, 4]
    )

    found = {(s, x): value for s, _, x, _, value in table.filter(metric="perplexity").rows()}
    assert found["sweeps", 1] > found["sweeps", 40] == found["topics", 4]
    assert found["topics", 2] > 1.5 * found["topics", 4]
