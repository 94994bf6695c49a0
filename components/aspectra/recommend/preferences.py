"""PORE's measures: how good each item is on each aspect, and how much each user minds.

Liu et al., "Combining user preferences and user opinions for accurate recommendation", 2013.
Its features are our named aspects. Opinion scores are on its scale, 1 to 5.
"""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from aspectra.recommend.arrays import Floats, Indices, cells, sums
from aspectra.recommend.history import History
from aspectra.storage import Stored

LOWEST, NEUTRAL, HIGHEST = 1, 3, 5
UNSTATED_GAP = 0.1  # how demanding a user is taken to be on an aspect that they never scored

Measure = Literal["concern", "requirement", "habit"]


@dataclass(frozen=True)
class Preferences(Stored):
    """s(u,i,f) is user u's score for aspect f of item i, less their habit. S(i,f) is its mean."""

    consensus: Floats  # item × aspect: the mean score as written, which habits are measured from
    quality: Floats  # item × aspect: S
    mentions: Floats  # n(f), the reviews that mention each aspect
    reviews: int  # N, all reviews
    shrinkage: float  # each mean counts this many more scores of the usual value
    without: Measure | None  # left out, to study what it is worth

    @classmethod
    def fit(cls, history: History, shrinkage: float, without: Measure | None = None) -> Self:
        consensus = _item_means(history, _written(history), shrinkage)
        scores = _less_habit(history, consensus, _habit_shrinkage(shrinkage, without))
        quality = _item_means(history, scores, shrinkage)
        mentions = history.by_aspect("row").sum(axis=0)
        return cls(consensus, quality, mentions, len(history.reviews), shrinkage, without)

    @property
    def usual(self) -> Floats:
        """Each aspect's mean score, which is what an item outside the catalogue has."""
        usual: Floats = self.quality[-1]
        return usual

    def concern(self, history: History) -> Floats:
        """User × aspect: (n(u,f) + 1) / n(u) · N / (n(f) + 1).

        n(u) counts the user's reviews, and n(u,f) those of them that mention f.
        """
        reviews = sums(history.reviews["row"].to_numpy(), None, len(history.users))
        own = (history.by_aspect("row") + 1) / np.maximum(reviews, 1)[:, None]
        concern: Floats = own * self.reviews / (self.mentions + 1)
        return concern

    def requirement(self, history: History) -> Floats:
        """User × aspect: the mean of (max(S − s, 0) + 1) / S over the items that they scored."""
        mean = self.quality[_item_cells(history)]
        own = _less_habit(history, self.consensus, _habit_shrinkage(self.shrinkage, self.without))
        gaps = history.by_aspect("row", (np.maximum(mean - own, 0) + 1) / mean)
        scored = history.by_aspect("row")
        stated = gaps / np.maximum(scored, 1)
        return np.where(scored > 0, stated, UNSTATED_GAP / self.usual).astype(np.float64)

    def weights(self, history: History) -> Floats:
        """User × aspect: concern · requirement, scaled to sum to 1. PORE's score is weights · S.

        A user who has named no aspect weighs each by how often everyone else does.
        """
        measures = {"concern": self.concern(history), "requirement": self.requirement(history)}
        weights = np.prod(
            [value for name, value in measures.items() if name != self.without], axis=0
        )
        weights[~history.by_aspect("row").any(axis=1)] = self.mentions
        total = weights.sum(axis=1, keepdims=True)
        shares: Floats = weights / np.where(total > 0, total, 1)
        return shares


def _written(history: History) -> Floats:
    written: Floats = NEUTRAL + (HIGHEST - NEUTRAL) * history.mentions["score"].to_numpy()
    return written


def _habit_shrinkage(shrinkage: float, without: Measure | None) -> float:
    return np.inf if without == "habit" else shrinkage


def _less_habit(history: History, consensus: Floats, shrinkage: float) -> Floats:
    """Each score less its user's habit: their mean offset from the consensus, shrunk to 0."""
    scores, (rows, _) = _written(history), cells(history.mentions)
    offsets, users = scores - consensus[_item_cells(history)], len(history.users)
    habit = sums(rows, offsets, users) / (sums(rows, None, users) + shrinkage)
    return np.clip(scores - habit[rows], LOWEST, HIGHEST)


def _item_means(history: History, scores: Floats, shrinkage: float) -> Floats:
    """Item × aspect: the mean of the scores, shrunk towards the aspect's mean."""
    totals, counts = history.by_aspect("column", scores), history.by_aspect("column")
    mentioned = counts.sum(axis=0)
    usual = np.where(mentioned > 0, totals.sum(axis=0) / np.maximum(mentioned, 1), NEUTRAL)
    means: Floats = (totals + shrinkage * usual) / (counts + shrinkage)
    return means


def _item_cells(history: History) -> tuple[Indices, Indices]:
    return history.mentions["column"].to_numpy(), history.mentions["aspect"].to_numpy()
