"""What every classifier does. A method adds only how it learns and how it scores."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
import polars as pl

from aspectra.sentiment import passages
from aspectra.sentiment.examples import Examples, HeldOut
from aspectra.sentiment.settings import ClassifierSettings
from aspectra.sentiment.softmax import Matrix, Softmax
from aspectra.sentiment.task import Task
from aspectra.storage import Stored


@dataclass(frozen=True)
class Classifier(Stored, ABC):
    task: Task
    softmax: Softmax  # from scores to probabilities, calibrated on held-out rows

    costly: ClassVar[bool] = False  # too slow to fit again for each fold

    @classmethod
    def needs_torch(cls, settings: ClassifierSettings) -> bool:
        return False

    @classmethod
    def fit(
        cls,
        reviews: pl.DataFrame,
        tokens: pl.DataFrame,
        labels: pl.DataFrame,
        settings: ClassifierSettings,
        seed: int,
    ) -> Self:
        """Learns from those of `reviews` that are in `labels`."""
        return cls.learn(*Task.of(reviews, tokens, labels, seed), settings, seed)[0]

    @classmethod
    @abstractmethod
    def learn(
        cls, task: Task, examples: Examples, settings: ClassifierSettings, seed: int
    ) -> tuple[Self, HeldOut]:
        """The model, and what it was calibrated on. Any class may have no examples."""

    @abstractmethod
    def scores(self, reviews: pl.DataFrame, tokens: pl.DataFrame) -> Matrix:
        """One row for each review, of numbers that tell the classes apart."""

    def log_probabilities(self, reviews: pl.DataFrame, tokens: pl.DataFrame) -> Matrix:
        return self.softmax.log_probabilities(self.scores(reviews, tokens))

    def classify(self, reviews: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
        """`review`, `sentiment`, its `confidence`, and `valence`, for each review in order.

        Valence is the polarity to expect of the review's label, from −1 to 1, even where it holds
        no opinion. It is null where there is nothing to read. All three are about the review's
        `term` or `aspect` if it has one.
        """
        if not self.task.targeted:
            reviews, tokens = passages.about_targets(reviews, tokens)
        probabilities = np.exp(self.log_probabilities(reviews, tokens))
        valence = pl.Series((probabilities * self.task.polarity).sum(axis=1)).clip(-1, 1)
        probabilities = self.task.neutralise(probabilities, reviews, tokens)
        readable = pl.col("review").is_in(tokens["review"].unique().implode())
        return reviews.select(
            "review",
            sentiment=pl.Series(self.task.classes).gather(probabilities.argmax(axis=1)),
            confidence=pl.Series(probabilities.max(axis=1)),
            valence=pl.when(readable).then(valence),
        )

    def classify_sentences(self, reviews: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
        """As `classify`, with one row a sentence, and its `start` and `end` in the review."""
        spans, sentences, tokens = passages.sentences(reviews, tokens)
        found = self.classify(sentences, tokens).drop("review")
        return spans.select("review", "start", "end").hstack(found)
