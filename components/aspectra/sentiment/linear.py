"""Classifiers whose scores are linear in a review's n-grams."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from aspectra.sentiment.classifier import Classifier
from aspectra.sentiment.examples import Examples, HeldOut, Mask
from aspectra.sentiment.ngrams import Ngrams
from aspectra.sentiment.settings import ClassifierSettings
from aspectra.sentiment.softmax import Matrix
from aspectra.sentiment.task import Task

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class LinearClassifier(Classifier):
    ngrams: Ngrams
    weights: NDArray[np.float32]  # n-grams × scores

    @classmethod
    @abstractmethod
    def solve(cls, matrix: "csr_array", truth: Mask, seed: int) -> Matrix:
        """The weights, given `truth` as reviews × classes."""

    @classmethod
    def more_scores(cls, reviews: pl.DataFrame, tokens: pl.DataFrame) -> Matrix:
        """Scores that need no fitting, to be weighed beside the linear ones."""
        return np.empty((len(reviews), 0))

    @classmethod
    def face_value(cls, task: Task) -> Matrix:
        """What the scores say of each class before any label is seen."""
        return np.eye(len(task.classes))

    @classmethod
    def learn(
        cls, task: Task, examples: Examples, settings: ClassifierSettings, seed: int
    ) -> tuple[Self, HeldOut]:
        ngrams = Ngrams.fit(examples.reviews, examples.tokens, task)
        matrix = ngrams.matrix(examples.reviews, examples.tokens)
        truth = examples.answers[:, None] == np.arange(len(task.classes))

        def score(rows: Mask) -> Matrix:
            others = matrix[~rows]
            weights = cls.solve(others, truth[~rows], seed)
            return np.asarray(ngrams.as_new(matrix[rows], others) @ weights)

        scores, rows = examples.held_out(score, seed)
        unseen = examples.take(rows)
        more = cls.more_scores(unseen.reviews, unseen.tokens)
        held_out = HeldOut(np.hstack([scores, more]), rows)
        softmax = examples.calibrate(held_out, cls.face_value(task))
        weights = cls.solve(matrix, truth, seed).astype(np.float32)
        return cls(task, softmax, ngrams, weights), held_out

    def scores(self, reviews: pl.DataFrame, tokens: pl.DataFrame) -> Matrix:
        linear = self.ngrams.matrix(reviews, tokens) @ self.weights
        return np.hstack([linear, self.more_scores(reviews, tokens)])
