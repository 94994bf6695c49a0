"""The base of rating models whose parts cannot be taken at face value."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import polars as pl

from aspectra.recommend.arrays import cells
from aspectra.recommend.baseline import AVERAGE
from aspectra.recommend.feedback import NEEDED, Feedback
from aspectra.recommend.folds import folds
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.recommender import Recommender
from aspectra.settings import Section
from aspectra.threads import repeatably

ENOUGH_REVIEWS = 10_000  # to fit a few slopes; large data holds out fewer folds
STEEPEST = 2.0  # or a part that is all but zero could be blown up into noise


@dataclass(frozen=True)
class Calibrated(Recommender):
    """Scales each part but the average by a slope, fitted to predict ratings out of fold.

    A review's text and its rating share that day's mood, so on its own training rows a model
    finds far more in them than carries over to the user's next review.
    """

    predicts_ratings = True

    slopes: dict[str, float] = field(default_factory=dict, kw_only=True)  # by reason

    @classmethod
    @abstractmethod
    def learn_raw(cls, history: History, settings: Any, seed: int) -> Self:
        """The model fitted on this history, with no slopes."""

    @abstractmethod
    def raw_parts(self, history: History) -> list[Part]:
        """Its parts before they are scaled, in the units of a rating."""

    @classmethod
    def learn(cls, history: History, settings: Any, seed: int) -> Self:
        return cls.learn_raw(history, settings, seed).finished(seed)

    @classmethod
    def draft(cls, feedback: Feedback, settings: Section, rows: pl.DataFrame, seed: int) -> Self:
        """With slopes from the rows themselves, which spares it the folds."""
        rated = rows.drop_nulls(NEEDED)
        history = feedback.history.select(rated["user"])
        with repeatably():
            model = cls.learn_raw(feedback.history, settings, seed)
            return model._sloped([(model.raw_parts(history), history.locate(rated))])

    def finished(self, seed: int) -> Self:
        settings = self.Settings(**self.chosen)
        with repeatably():
            return self._sloped(
                (self.learn_raw(rest, settings, seed).raw_parts(rest), held_out)
                for rest, held_out in folds(self.history, ENOUGH_REVIEWS, seed)
            )

    def _sloped(self, trials: Iterable[tuple[list[Part], pl.DataFrame]]) -> Self:
        """With the slopes under which each trial's parts best predict its reviews."""
        from scipy.optimize import lsq_linear

        signals, targets = [], []
        for parts, held_out in trials:
            fixed = sum(part.at(*cells(held_out)) for part in parts if part.reason == AVERAGE)
            signals.append([part.at(*cells(held_out)) for part in parts if part.reason != AVERAGE])
            targets.append(held_out["rating"].to_numpy() - fixed)

        fitted = lsq_linear(np.hstack(signals).T, np.hstack(targets), (0, STEEPEST), "bvls")
        reasons = [part.reason for part in parts if part.reason != AVERAGE]
        return replace(self, slopes=dict(zip(reasons, fitted.x.tolist(), strict=True)))

    def parts(self, history: History) -> list[Part]:
        return [part.times(self.slopes.get(part.reason, 1)) for part in self.raw_parts(history)]
