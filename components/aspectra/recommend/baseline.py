"""A value as the mean, plus its user's bias, plus its item's bias."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl

from aspectra.recommend.arrays import Floats, cells, sums
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.storage import Stored

SWEEPS = 30  # at most
SETTLED = 1e-3  # of the noise's spread: the most that a bias moves in the last sweep
TYPICAL_SHRINKAGE = 10.0  # where the data says little about it
LEAST_NOISE = 1e-12

AVERAGE, HABIT, REPUTATION = BIASES = (
    "the average rating",
    "how you tend to rate",
    "its ratings from other customers",
)


@dataclass(frozen=True)
class Baseline(Stored):
    """A bias is the sum of n residuals over n + λ, so that it stays near 0 on little evidence.

    The best shrinkage λ is the noise's variance over the biases' variance. Both are estimated from
    the values themselves (empirical Bayes), so the baseline needs no tuning on any scale.
    """

    mean: float
    item_bias: Floats
    user_shrinkage: float

    @classmethod
    def fit(cls, table: pl.DataFrame, shape: tuple[int, int], shrinkage: float = 1) -> Self:
        """Fits `value` by `row` and `column`. `shrinkage` multiplies each estimate of λ."""
        if table.is_empty():
            return cls(0.0, np.zeros(shape[1]), TYPICAL_SHRINKAGE)
        (rows, columns), values = cells(table), table["value"].to_numpy()
        by_user, by_item = sums(rows, None, shape[0]), sums(columns, None, shape[1])
        mean, user_bias, item_bias = values.mean(), np.zeros(shape[0]), np.zeros(shape[1])
        user_shrinkage = item_shrinkage = TYPICAL_SHRINKAGE

        for _ in range(SWEEPS):
            before = item_bias
            item_bias = sums(columns, values - mean - user_bias[rows], shape[1])
            item_bias /= by_item + item_shrinkage
            user_bias = sums(rows, values - mean - item_bias[columns], shape[0])
            user_bias /= by_user + user_shrinkage
            rest = values - user_bias[rows] - item_bias[columns]
            mean = rest.mean()

            # A shrunk bias uses up only n / (n + λ) of a degree of freedom.
            user_freedom = np.sum(by_user / (by_user + user_shrinkage))
            item_freedom = np.sum(by_item / (by_item + item_shrinkage))
            freedom = max(len(values) - user_freedom - item_freedom, 1)
            noise = max(np.sum((rest - mean) ** 2) / freedom, LEAST_NOISE)
            user_shrinkage = shrinkage * _variance_ratio(noise, user_bias, user_freedom)
            item_shrinkage = shrinkage * _variance_ratio(noise, item_bias, item_freedom)
            if np.abs(item_bias - before).max() < SETTLED * np.sqrt(noise):
                break
        return cls(float(mean), item_bias, user_shrinkage)

    def user_bias(self, table: pl.DataFrame, height: int) -> Floats:
        """The bias of each of `height` rows, from their values in `table`."""
        rows, columns = cells(table)
        offsets = table["value"].to_numpy() - self.mean - self.item_bias[columns]
        return sums(rows, offsets, height) / (sums(rows, None, height) + self.user_shrinkage)

    def residuals(self, table: pl.DataFrame, height: int) -> Floats:
        """What the mean and the biases leave of each value."""
        rows, columns = cells(table)
        expected = self.mean + self.user_bias(table, height)[rows] + self.item_bias[columns]
        residuals: Floats = table["value"].to_numpy() - expected
        return residuals

    def annotate(self, history: History) -> History:
        """The history with each review's `user_bias`, `item_bias` and `residual` rating."""
        (rows, columns), height = cells(history.reviews), len(history.users)
        reviews = history.reviews.with_columns(
            user_bias=self.user_bias(history.ratings, height)[rows],
            item_bias=self.item_bias[columns],
            residual=self.residuals(history.ratings, height),
        )
        return replace(history, reviews=reviews)

    def parts(self, history: History) -> list[Part]:
        """The three parts of a rating, for a baseline that was fitted on ratings."""
        height, width = history.shape
        return [
            Part.by_user(AVERAGE, np.full(height, self.mean), width),
            Part.by_user(HABIT, self.user_bias(history.ratings, height), width),
            Part.by_item(REPUTATION, self.item_bias, height),
        ]


def _variance_ratio(noise: float, biases: Floats, freedom: float) -> float:
    """λ, as if one more bias of the typical size had been seen."""
    return float((freedom + 1) / (np.sum(biases**2) / noise + 1 / TYPICAL_SHRINKAGE))
