"""`hybrid`: the SVM, naive Bayes and the dictionary, weighed by how they do on held-out rows."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from aspectra.sentiment import dictionary
from aspectra.sentiment.examples import Mask
from aspectra.sentiment.lexicon import DICTIONARY
from aspectra.sentiment.linear import LinearClassifier
from aspectra.sentiment.naive_bayes import NaiveBayes
from aspectra.sentiment.softmax import Matrix
from aspectra.sentiment.svm import separate
from aspectra.sentiment.task import Task

if TYPE_CHECKING:
    from scipy.sparse import csr_array

COST = 0.1
LEAST_SCALE = 1e-9


@dataclass(frozen=True)
class LexiconHybrid(LinearClassifier):
    @classmethod
    def solve(cls, matrix: "csr_array", truth: Mask, seed: int) -> Matrix:
        margins = [_scaled_svm(matrix, wanted, seed) for wanted in truth.T]
        return np.column_stack([*margins, NaiveBayes.solve(matrix, truth, seed)])

    @classmethod
    def more_scores(cls, reviews: pl.DataFrame, tokens: pl.DataFrame) -> Matrix:
        return dictionary.lexicon_scores(DICTIONARY, reviews, tokens)

    @classmethod
    def face_value(cls, task: Task) -> Matrix:
        values = [
            super().face_value(task),
            NaiveBayes.face_value(task),
            dictionary.face_value(task),
        ]
        return np.vstack([value / len(values) for value in values])


def _scaled_svm(matrix: "csr_array", wanted: Mask, seed: int) -> Matrix:
    """An SVM that trusts each n-gram as far as naive Bayes does (the NBSVM idea)."""
    inside, outside = NaiveBayes.solve(matrix, np.column_stack([wanted, ~wanted]), seed).T
    telling = np.abs(inside - outside) + LEAST_SCALE
    scale: Matrix = np.sqrt(telling * len(telling) / telling.sum())
    return scale * separate(matrix.multiply(scale).tocsr(), wanted, COST, seed)
