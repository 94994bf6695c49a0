"""When an item is reviewed: in the same period as the user writes, and of late."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from aspectra.recommend.arrays import Floats, cells
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.signals.signal import Signal

MAX_PERIODS = 72  # each holds as many reviews as the others
LEAST_REVIEWS = 75  # in a period
BLUR = 1.0  # in periods
STEADINESS = 0.25  # reviews that each period is credited with, so that few reviews show no trend


@dataclass(frozen=True)
class Periods(Signal):
    starts: Floats  # of each period but the first, in days
    lift: Floats  # period × item: the log of its reviews then, over its reviews in a usual period

    @classmethod
    def learn(cls, history: History, seed: int) -> Self:
        dated = history.reviews.drop_nulls("time")
        if dated.is_empty():
            return cls(np.zeros(0), np.zeros((1, history.shape[1])))
        days = dated["time"].to_numpy()
        periods = min(1 + len(days) // LEAST_REVIEWS, MAX_PERIODS)
        starts = np.quantile(days, np.arange(1, periods) / periods)
        counts = np.zeros((periods, history.shape[1]))
        np.add.at(counts, (np.searchsorted(starts, days), cells(dated)[1]), 1)
        apart = np.subtract.outer(np.arange(periods), np.arange(periods))
        kernel = np.exp(-((apart / BLUR) ** 2) / 2)
        smooth = kernel @ counts / kernel.sum(axis=1, keepdims=True) + STEADINESS
        return cls(starts, np.log(smooth / smooth.mean(axis=0)))

    def for_lists(self, history: History) -> dict[str, Part]:
        dated = history.reviews.drop_nulls("time").with_columns(
            share=1 / (pl.len().over("row") + 1)
        )
        cell = dated["row"].to_numpy(), np.searchsorted(self.starts, dated["time"].to_numpy())
        active = csr_array((dated["share"].to_numpy(), cell), (len(history.users), len(self.lift)))
        return {
            "yours": Part("its popularity at the time of your reviews", active, self.lift),
            "latest": Part.by_item("its recent popularity", self.lift[-1], len(history.users)),
        }
