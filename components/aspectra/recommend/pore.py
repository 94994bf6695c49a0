"""PORE: an item scores well if it is good at the aspects that this user minds."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl
from pydantic import PositiveFloat
from scipy.sparse import csr_array

from aspectra.recommend.baseline import Baseline
from aspectra.recommend.history import Floats, History, cells
from aspectra.recommend.part import Part
from aspectra.recommend.preference import Preferences
from aspectra.recommend.recommender import Recommender
from aspectra.settings import Section

FOLDS = 10


@dataclass(frozen=True)
class Pore(Recommender):
    """PORE's score is not a rating, so it is calibrated against the ratings beside the biases:

    rating = mean + user's bias + α · item's bias + β · (the score less that of a usual item)
    """

    class Settings(Section):
        shrinkage: PositiveFloat

    predicts_ratings = True

    baseline: Baseline
    preferences: Preferences
    slopes: Floats  # α and β

    @classmethod
    def learn(cls, history: History, settings: Settings, seed: int) -> Self:
        from scipy.optimize import nnls

        # Each review is predicted from other folds. Its own opinions would give its rating away.
        fold = np.random.default_rng(seed).permutation(len(history.reviews)) % FOLDS
        signals, targets = [], []
        for number in range(FOLDS):
            held_out = history.reviews.filter(fold == number)
            rest = history.without(held_out)
            parts = cls._uncalibrated(rest, settings).parts(rest)
            mean, user, item, score = (part.at(*cells(held_out)) for part in parts)
            signals.append(np.column_stack([item, score]))
            targets.append(held_out["rating"].to_numpy() - mean - user)
        slopes, _ = nnls(np.vstack(signals), np.concatenate(targets))
        return replace(cls._uncalibrated(history, settings), slopes=slopes)

    @classmethod
    def _uncalibrated(cls, history: History, settings: Settings) -> Self:
        baseline = Baseline.fit(history.ratings, history.shape)
        preferences = Preferences.fit(history, settings.shrinkage)
        return cls(history, settings.model_dump(), baseline, preferences, np.ones(2))

    def parts(self, history: History) -> list[Part]:
        alpha, beta = self.slopes
        mean, user, item = self.baseline.parts(history)
        advantage = self.preferences.quality - self.preferences.usual
        opinions = Part(
            "what reviewers say of it",
            users=csr_array(self.preferences.weights(history)),
            items=np.ascontiguousarray(beta * advantage.T),
            details="on " + pl.Series(history.aspects, dtype=pl.String),
        )
        return [mean, user, replace(item, items=alpha * item.items), opinions]
