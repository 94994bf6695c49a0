"""The interface of every recommender, and the queries that they all answer in the same way."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import polars as pl

from aspectra.recommend.arrays import cells
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.scores import Scores
from aspectra.settings import Section
from aspectra.storage import Stored
from aspectra.threads import repeatably


@dataclass(frozen=True)
class Recommender(Stored, ABC):
    """A model gives its `Settings`, `learn` and `parts`.

    It learns about items alone. What it needs of a user it works out from their history when it
    is asked, so a newcomer is served exactly as a user from training is.
    """

    Settings: ClassVar[type[Section]]
    predicts_ratings: ClassVar[bool]  # or else its scores only rank

    history: History  # what it was fitted on
    chosen: dict[str, Any]  # its settings

    @classmethod
    @abstractmethod
    def learn(cls, history: History, settings: Any, seed: int) -> Self:
        """The model fitted on this history."""

    @abstractmethod
    def parts(self, history: History) -> list[Part]:
        """The parts that add up to the scores of this history's users."""

    @classmethod
    def fit(cls, feedback: Feedback, settings: Section, seed: int) -> Self:
        with repeatably():
            return cls.learn(feedback.history, settings, seed)

    @classmethod
    def draft(cls, feedback: Feedback, settings: Section, rows: pl.DataFrame, seed: int) -> Self:
        """A model that is good enough to compare settings on these held-out rows."""
        return cls.fit(feedback, settings, seed)

    def finished(self, seed: int) -> Self:
        """What `fit` gives, from a draft."""
        return self

    def refit(self, feedback: Feedback, seed: int) -> Self:
        """This model with the settings that it has, fitted on other feedback."""
        return self.fit(feedback, self.Settings(**self.chosen), seed)

    def predict(self, pairs: pl.DataFrame, newcomers: Feedback | None = None) -> pl.DataFrame:
        """`user`, `item` and `prediction`, on the rating scale, for each row of `pairs`."""
        if not self.predicts_ratings:
            raise TypeError(f"{type(self).__name__} ranks items and predicts no ratings")
        history = self.history.select(pairs["user"], newcomers)
        rows, columns = cells(history.locate(pairs))
        scores = sum(part.at(rows, columns) for part in self.parts(history))
        prediction = np.clip(scores, history.scale.low, history.scale.high)
        return pairs.select("user", "item").with_columns(prediction=pl.Series(prediction))

    def scores(self, users: pl.Series, newcomers: Feedback | None = None) -> Scores:
        """Those of each distinct user."""
        history = self.history.select(users, newcomers)
        return Scores(history, self.parts(history), newcomers)

    def recommend(
        self,
        users: pl.Series,
        k: int,
        exclude: pl.DataFrame | None = None,
        newcomers: Feedback | None = None,
    ) -> pl.DataFrame:
        """The users' lists, as `Scores.lists` gives them."""
        return self.scores(users, newcomers).lists(k, exclude)
