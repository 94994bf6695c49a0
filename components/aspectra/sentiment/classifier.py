"""What every classifier does. A method adds only how it learns and its probabilities."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Self

import polars as pl

from aspectra.sentiment import passages
from aspectra.sentiment.examples import Examples
from aspectra.sentiment.settings import ClassifierSettings
from aspectra.sentiment.softmax import Matrix
from aspectra.sentiment.task import Task
from aspectra.storage import Stored


@dataclass(frozen=True)
class Classifier(Stored, ABC):
    task: Task

    costly: ClassVar[bool] = False  # too slow to fit again for each fold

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
        return cls.learn(*Task.of(reviews, tokens, labels, seed), settings, seed)

    @classmethod
    @abstractmethod
    def learn(cls, task: Task, examples: Examples, settings: ClassifierSettings, seed: int) -> Self:
        """There may be no examples of some class, or none at all."""

    @abstractmethod
    def probabilities(self, reviews: pl.DataFrame, tokens: pl.DataFrame) -> Matrix:
        """Reviews × the task's classes, calibrated on rows that were held out of training."""

    def classify(self, reviews: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
        """`review`, `sentiment`, its `confidence`, and `valence`, for each review in order.

        Valence is the expected polarity, from −1 to 1, and null where there is nothing to read.
        All are about the review's `term` or `aspect` if it has one.
        """
        if not self.task.targeted:
            reviews, tokens = passages.about_targets(reviews, tokens)
        probabilities = self.task.neutralise(self.probabilities(reviews, tokens), reviews, tokens)
        valence = pl.Series((probabilities * self.task.polarity).sum(axis=1)).clip(-1, 1)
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
