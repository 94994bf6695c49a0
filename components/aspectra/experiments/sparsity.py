"""PORE's study: opinions against collaborative filtering, as the reviews thin out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Self, get_args

import numpy as np
import polars as pl

from aspectra.evaluate.metrics import Metrics, rating_metrics
from aspectra.experiments.collaborative import collaborative
from aspectra.experiments.results import results
from aspectra.recommend.baseline import REPUTATION, Baseline
from aspectra.recommend.bias import Bias
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.pore import Pore
from aspectra.recommend.preferences import Measure, Preferences
from aspectra.recommend.recommender import Recommender

PERCENTS = (10, 25, 50, 100)


@dataclass(frozen=True)
class PoreAlone(Pore):
    """PORE as its paper has it: an item is known by the opinions on it, and not by its stars."""

    class Settings(Pore.Settings):
        without: Measure | None

    @classmethod
    def learn_raw(cls, history: History, settings: Settings, seed: int) -> Self:  # type: ignore[override]
        preferences = Preferences.fit(history, settings.shrinkage, settings.without)
        baseline = Baseline.fit(history.ratings, history.shape)
        return cls(history, settings.model_dump(), baseline, preferences)

    def raw_parts(self, history: History) -> list[Part]:
        return [part for part in super().raw_parts(history) if part.reason != REPUTATION]


def by_sparsity(
    pore: Recommender,
    train: Feedback,
    test: pl.DataFrame,
    seed: int,
    percents: Sequence[int] = PERCENTS,
) -> pl.DataFrame:
    """x is the percentage of training reviews kept. Every point is scored on all of `test`.

    It compares the tuned `pore` with `bias`, `user_cf`, `item_cf`, and `pore_alone`, whole and
    without each of its measures.
    """
    truth = test.drop_nulls(["user", "item", "rating"])
    order = np.random.default_rng(seed).permutation(len(train.reviews))

    def points() -> Iterator[tuple[str, int, Metrics]]:
        for percent in percents:
            kept = train.only(train.reviews.filter(order < ceil(len(order) * percent / 100)))
            for name, predictions in _predictions(pore, kept, truth, seed):
                yield name, percent, rating_metrics(truth, predictions)

    return results("sparsity", points())


def _predictions(
    pore: Recommender, train: Feedback, pairs: pl.DataFrame, seed: int
) -> Iterator[tuple[str, pl.DataFrame]]:
    bias = Bias.fit(train, Bias.Settings(shrinkage=1), seed)
    yield "bias", bias.predict(pairs)
    yield "user_cf", collaborative(bias.history, pairs, "row")
    yield "item_cf", collaborative(bias.history, pairs, "column")
    yield "pore", pore.refit(train, seed).predict(pairs)
    for measure in (None, *get_args(Measure)):
        model = PoreAlone.fit(train, PoreAlone.Settings(**pore.chosen, without=measure), seed)
        yield f"pore_alone_without_{measure}" if measure else "pore_alone", model.predict(pairs)
