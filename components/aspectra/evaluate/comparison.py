"""Whether a challenger is worse than the champion beyond noise, by a paired bootstrap."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

CONFIDENCE = 0.99
RESAMPLES = 2000
MIN_ROWS = 100  # fewer cannot tell two models apart

Floats = NDArray[np.float64]
Statistic = Callable[[Floats], float]  # a metric, from how many times each row was drawn


@dataclass(frozen=True)
class Comparison:
    metric: str
    challenger: float
    champion: float
    rows: int
    worse: bool


def compare_rmse(challenger: Floats, champion: Floats) -> Comparison:
    """From each model's error on the same rows."""

    def rmse(errors: Floats) -> Statistic:
        squares = errors**2
        return lambda draws: float(np.sqrt(np.average(squares, weights=draws)))

    return _compare("rmse", rmse(challenger), rmse(champion), len(champion), better=-1)


def compare_ndcg(challenger: Floats, champion: Floats) -> Comparison:
    """From each model's nDCG@10 for the same users."""

    def mean(scores: Floats) -> Statistic:
        return lambda draws: float(np.average(scores, weights=draws))

    return _compare("ndcg_at_10", mean(challenger), mean(champion), len(champion), better=1)


def compare_macro_f1(truth: pl.Series, challenger: pl.Series, champion: pl.Series) -> Comparison:
    """From each model's label for the same rows."""
    classes = truth.unique().sort()

    def indicators(labels: pl.Series) -> Floats:
        return np.array([labels.eq_missing(name).to_numpy() for name in classes], dtype=np.float64)

    def macro_f1(labels: pl.Series) -> Statistic:
        true, found = indicators(truth), indicators(labels)
        hits, sizes = true * found, true + found
        return lambda draws: float(np.mean(2 * (hits @ draws) / np.maximum(sizes @ draws, 1)))

    return _compare("macro_f1", macro_f1(challenger), macro_f1(champion), len(truth), better=1)


def _compare(
    metric: str, challenger: Statistic, champion: Statistic, rows: int, better: int
) -> Comparison:
    """`better` is 1 where a higher metric is better, and −1 where a lower one is."""
    random = np.random.default_rng(0)
    losses = 0
    for _ in range(RESAMPLES):
        draws = np.bincount(random.integers(rows, size=rows), minlength=rows).astype(np.float64)
        losses += better * (challenger(draws) - champion(draws)) < 0
    worse = rows >= MIN_ROWS and losses >= CONFIDENCE * RESAMPLES
    return Comparison(metric, challenger(np.ones(rows)), champion(np.ones(rows)), rows, worse)
