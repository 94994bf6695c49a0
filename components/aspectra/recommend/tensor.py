"""The user × item × channel tensor that `rat_ptf`, `senti_ptf` and `cp` factorize.

It is kept as its observed entries. The rating is channel 0.
"""

from dataclasses import dataclass
from typing import Self

import numba
import numpy as np
import polars as pl
from scipy.sparse import csr_array

from aspectra.recommend.baseline import Baseline
from aspectra.recommend.history import Floats, History, Indices, cells
from aspectra.recommend.part import Part
from aspectra.storage import Stored

USER, ITEM, CHANNEL = MODES = range(3)


@dataclass(frozen=True)
class Factor(Stored):
    """One mode's vectors, one a row, and how uncertain each of their elements is."""

    mean: Floats
    variance: Floats

    @classmethod
    def exact(cls, mean: Floats) -> Self:
        return cls(mean, np.zeros_like(mean))


@dataclass(frozen=True)
class Tensor:
    shape: tuple[int, int, int]
    index: Indices  # mode × entry
    values: Floats

    def normal_equations(self, mode: int, first: Factor, second: Factor) -> tuple[Floats, Floats]:
        """For each row of `mode`, Σ E[z·zᵀ] and Σ x·E[z] over its entries x.

        z is the elementwise product of an entry's vectors in the other two modes, whose factors
        are `first` and `second`.
        """
        rank = first.mean.shape[1]
        gram, target = np.zeros((self.shape[mode], rank, rank)), np.zeros((self.shape[mode], rank))
        j, k = (self.index[other] for other in MODES if other != mode)
        moments = first.mean, first.variance, second.mean, second.variance
        _accumulate(gram, target, self.values, self.index[mode], j, k, *moments)
        return gram, target


@numba.njit(cache=True)  # type: ignore[untyped-decorator]
def _accumulate(
    gram: Floats,
    target: Floats,
    values: Floats,
    rows: Indices,
    first_rows: Indices,
    second_rows: Indices,
    first_mean: Floats,
    first_variance: Floats,
    second_mean: Floats,
    second_variance: Floats,
) -> None:
    rank = target.shape[1]
    z = np.empty(rank)
    for entry in range(len(values)):
        i, j, k = rows[entry], first_rows[entry], second_rows[entry]
        for d in range(rank):
            b, c = first_mean[j, d], second_mean[k, d]
            var_b, var_c = first_variance[j, d], second_variance[k, d]
            z[d] = b * c
            target[i, d] += values[entry] * z[d]
            gram[i, d, d] += var_b * var_c + var_b * c * c + var_c * b * b  # the variance of z[d]
        for d in range(rank):
            for e in range(rank):
                gram[i, d, e] += z[d] * z[e]


@dataclass(frozen=True)
class Channels(Stored):
    """Turns a history into a tensor whose channels have no biases left, and are on one scale."""

    baselines: list[Baseline]
    spreads: list[float]

    @classmethod
    def fit(cls, history: History, ratings_only: bool = False) -> Self:
        tables = [history.ratings] if ratings_only else _tables(history)
        baselines = [Baseline.fit(table, history.shape) for table in tables]
        spreads = [
            _spread(baseline.residuals(table, len(history.users)))
            for baseline, table in zip(baselines, tables, strict=True)
        ]
        return cls(baselines, spreads)

    def tensor(self, history: History) -> Tensor:
        index, values = [], []
        channels = zip(self.baselines, self.spreads, _tables(history), strict=False)
        for channel, (baseline, spread, table) in enumerate(channels):
            index.append(np.stack([*cells(table), np.full(len(table), channel)]))
            values.append(baseline.residuals(table, len(history.users)) / spread)
        return Tensor((*history.shape, len(index)), np.hstack(index), np.concatenate(values))

    def parts(self, history: History, users: Floats, items: Floats, channels: Floats) -> list[Part]:
        """The parts of a rating: the biases that were removed, and what the factors add."""
        tastes = np.ascontiguousarray((items * channels[0] * self.spreads[0]).T)
        return [
            *self.baselines[0].parts(history),
            Part("its appeal to customers with similar tastes", csr_array(users), tastes),
        ]


def _tables(history: History) -> list[pl.DataFrame]:
    """`row`, `column` and `value` for the rating, the sentiment, the helpfulness and each aspect."""
    of_reviews = [
        history.reviews.select("row", "column", value=name).drop_nulls()
        for name in ("rating", "valence", "helpfulness")
    ]
    of_aspects = [
        history.mentions.filter(aspect=aspect).select("row", "column", value="score")
        for aspect in range(len(history.aspects))
    ]
    return of_reviews + of_aspects


def _spread(residuals: Floats) -> float:
    """Their root mean square; 1 for a channel that is empty or constant."""
    spread = np.sqrt(np.sum(residuals**2) / max(len(residuals), 1))
    return float(spread) if spread > 1e-9 else 1.0
