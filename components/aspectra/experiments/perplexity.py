"""The LDA paper's study: held-out perplexity by sweeps, and by the number of topics."""

from collections.abc import Sequence

import polars as pl

from aspectra.experiments.results import results
from aspectra.text.embedding import Embeddings
from aspectra.topics.model import Topics, TopicSettings

SWEEPS = (10, 25, 50, 100, 200)
TOPICS = (5, 10, 25, 50, 100)


def by_sweeps_and_topics(
    train: pl.DataFrame,
    test: pl.DataFrame,
    embeddings: Embeddings,
    settings: TopicSettings,
    seed: int,
    sweeps: Sequence[int] = SWEEPS,
    topics: Sequence[int] = TOPICS,
) -> pl.DataFrame:
    """Two studies from token tables, `sweeps` and `topics`. Each moves that one of `settings`."""

    def study(name: str, setting: str, values: Sequence[int]) -> pl.DataFrame:
        moved = {value: settings.model_copy(update={setting: value}) for value in values}
        points = (
            (model, value, Topics.fit(model, train, embeddings, moved[value], seed).evaluate(test))
            for model in settings.models
            for value in values
        )
        return results(name, points)

    return pl.concat([study("sweeps", "sweeps", sweeps), study("topics", "count", topics)])
