"""Classifiers whose scores are linear in a review's n-grams."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from aspectra.sentiment.classifier import Classifier
from aspectra.sentiment.examples import Examples, Mask
from aspectra.sentiment.ngrams import Ngrams
from aspectra.sentiment.settings import ClassifierSettings
from aspectra.sentiment.softmax import Matrix, Softmax
from aspectra.sentiment.task import Task

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class LinearClassifier(Classifier):
    ngrams: Ngrams
    weights: NDArray[np.float32]  # n-grams × scores
    softmax: Softmax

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
    def learn(cls, task: Task, examples: Examples, settings: ClassifierSettings, seed: int) -> Self:
        ngrams = Ngrams.fit(examples.reviews, examples.tokens, task.targeted)
        matrix = ngrams.matrix(examples.reviews, examples.tokens)
        truth = examples.answers[:, None] == np.arange(len(task.classes))

        scores, rows = examples.held_out(
            lambda rows: matrix[rows] @ cls.solve(matrix[~rows], truth[~rows], seed), seed
        )
        unseen = examples.take(rows)
        scores = np.hstack([scores, cls.more_scores(unseen.reviews, unseen.tokens)])
        softmax = Softmax.fit(scores, unseen.answers, cls.face_value(task))
        return cls(task, ngrams, cls.solve(matrix, truth, seed).astype(np.float32), softmax)

    def probabilities(self, reviews: pl.DataFrame, tokens: pl.DataFrame) -> Matrix:
        scores = self.ngrams.matrix(reviews, tokens) @ self.weights
        return self.softmax.probabilities(np.hstack([scores, self.more_scores(reviews, tokens)]))
