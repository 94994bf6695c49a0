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
from aspectra.sentiment.svm import Svm
from aspectra.sentiment.task import Task

if TYPE_CHECKING:
    from scipy.sparse import csr_array

PARTS = (Svm, NaiveBayes)


@dataclass(frozen=True)
class LexiconHybrid(LinearClassifier):
    @classmethod
    def solve(cls, matrix: "csr_array", truth: Mask, seed: int) -> Matrix:
        return np.hstack([part.solve(matrix, truth, seed) for part in PARTS])

    @classmethod
    def more_scores(cls, reviews: pl.DataFrame, tokens: pl.DataFrame) -> Matrix:
        return dictionary.lexicon_scores(DICTIONARY, reviews, tokens)

    @classmethod
    def face_value(cls, task: Task) -> Matrix:
        values = [*(part.face_value(task) for part in PARTS), dictionary.face_value(task)]
        return np.vstack([value / len(values) for value in values])
