"""What the words used of an item, or by a user, say about their ratings."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from aspectra.recommend.arrays import Floats, cells, sums
from aspectra.recommend.channels import ITEM_TONE
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.signals.signal import Signal, doubt, reviewers
from aspectra.recommend.sparse import scale_columns, scale_rows, unit_rows

FOLDS = 4
DAMPING = 1.0
ITERATIONS = 12


@dataclass(frozen=True)
class Tone(Signal):
    """Guesses an item's bias from the words of its reviews, by a ridge regression over items.

    Each item is guessed from other items alone, or the guess would be its own ratings again.
    """

    guesses: Floats

    @classmethod
    def learn(cls, history: History, seed: int) -> Self:
        from scipy.sparse.linalg import lsqr

        counts, reviews = history.word_counts("column"), reviewers(history)
        rarity = np.log((len(history.reviews) + 1) / (counts.sum(axis=0) + 1))
        profiles = unit_rows(scale_columns(counts, rarity))
        trust = np.sqrt(1 - doubt(reviews))
        offsets = history.reviews.select(pl.col("item_bias") + pl.col("residual")).to_series()
        totals = sums(cells(history.reviews)[1], offsets.to_numpy(), len(trust))
        means = totals / np.maximum(reviews, 1)

        guesses, fold = np.zeros(len(trust)), np.arange(len(trust)) % FOLDS
        for number in range(FOLDS):
            weights = trust * (fold != number)
            found, *_ = lsqr(
                scale_rows(profiles, weights), weights * means, DAMPING, iter_lim=ITERATIONS
            )
            guesses[fold == number] = (profiles @ found)[fold == number]
        return cls(guesses * doubt(reviews))

    def for_ratings(self, history: History) -> dict[str, Part]:
        return {"item": Part.by_item(ITEM_TONE, self.guesses, len(history.users))}
