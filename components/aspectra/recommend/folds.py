"""Holds reviews out of a history, to see how a model does on those that it has not read."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
import polars as pl

from aspectra.recommend.history import History

FOLDS = 5

Holdout = Literal["hash", "time"]  # as `split.by`


def folds(
    history: History, enough: int, seed: int, by: Holdout = "hash"
) -> Iterator[tuple[History, pl.DataFrame]]:
    """The rest of the history and the reviews held out, fold by fold until those are `enough`.

    By time there is one fold, the latest reviews.
    """
    reviews = history.reviews
    shuffled = np.random.default_rng(seed).permutation(len(reviews))
    if by == "time":
        age = reviews.select(pl.arg_sort_by("time", pl.Series(shuffled))).to_series()
        latest = reviews[age.tail(len(reviews) // FOLDS).sort()]
        yield history.without(latest), latest
        return
    for number in range(FOLDS):
        held_out = reviews.filter(shuffled % FOLDS == number)
        yield history.without(held_out), held_out
        if (number + 1) * len(reviews) >= enough * FOLDS:
            return
