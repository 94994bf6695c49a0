"""The channels of the tensor: what a review says of its item, each as one number."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from aspectra.recommend.arrays import Floats, cells
from aspectra.recommend.baseline import Baseline
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.tensor import Tensor
from aspectra.storage import Stored

RATING, SENTIMENT, HELPFULNESS, FIRST_ASPECT = range(4)

ITEM_TONE, USER_TONE = "the tone of its reviews", "the tone of your reviews"


@dataclass(frozen=True)
class Channels(Stored):
    """Turns a history into a tensor whose channels have no biases left, and are on one scale."""

    baselines: list[Baseline]
    spreads: list[float]
    sizes: list[int]  # entries

    @classmethod
    def fit(cls, history: History, ratings_only: bool = False) -> Self:
        tables = [history.ratings] if ratings_only else _tables(history)
        baselines = [Baseline.fit(table, history.shape) for table in tables]
        spreads = [
            _spread(baseline.residuals(table, len(history.users)))
            for baseline, table in zip(baselines, tables, strict=True)
        ]
        return cls(baselines, spreads, [len(table) for table in tables])

    def tensor(self, history: History) -> Tensor:
        index, values = [], []
        channels = zip(self.baselines, self.spreads, _tables(history), strict=False)
        for channel, (baseline, spread, table) in enumerate(channels):
            index.append(np.stack([*cells(table), np.full(len(table), channel)]))
            values.append(baseline.residuals(table, len(history.users)) / spread)
        return Tensor((*history.shape, len(index)), np.hstack(index), np.concatenate(values))

    def parts(self, history: History, users: Floats, items: Floats, channels: Floats) -> list[Part]:
        """The parts of a rating: the biases that were removed, and what the factors add."""
        tastes = np.ascontiguousarray((items * channels[RATING] * self.spreads[RATING]).T)
        return [
            *self.baselines[RATING].parts(history),
            Part("its appeal to customers with similar tastes", csr_array(users), tastes),
        ]

    def tones(self, history: History) -> list[Part]:
        """The item's and the user's bias in what is written: half sentiment, half the aspects."""
        shares = np.array(self.sizes) / max(sum(self.sizes[FIRST_ASPECT:]), 1)
        shares[[RATING, SENTIMENT, HELPFULNESS]] = 0, 1, 0
        stars = shares / 2 * (history.scale.high - history.scale.low) / 2
        height, width = history.shape
        items, users = np.zeros(width), np.zeros(height)
        for weight, baseline, table in zip(stars, self.baselines, _tables(history), strict=True):
            items += weight * baseline.item_bias
            users += weight * baseline.user_bias(table, height)
        return [Part.by_item(ITEM_TONE, items, height), Part.by_user(USER_TONE, users, width)]


def _tables(history: History) -> list[pl.DataFrame]:
    """`row`, `column` and `value` of each channel: rating, sentiment, helpfulness, each aspect."""
    of_reviews = [
        history.reviews.select("row", "column", value=name).drop_nulls()
        for name in ("rating", "valence", "helpfulness")
    ]
    mentions = history.mentions.select("aspect", "row", "column", value="score")
    of_aspect = mentions.partition_by("aspect", include_key=False, as_dict=True)
    unmentioned = mentions.drop("aspect").clear()
    return of_reviews + [of_aspect.get((n,), unmentioned) for n in range(len(history.aspects))]


def _spread(residuals: Floats) -> float:
    """Their root mean square; 1 for a channel that is empty or constant."""
    spread = np.sqrt(np.sum(residuals**2) / max(len(residuals), 1))
    return float(spread) if spread > 1e-9 else 1.0
