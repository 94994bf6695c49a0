"""`naive_bayes`: multinomial naive Bayes over TF-IDF weights."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from aspectra.sentiment.examples import Mask
from aspectra.sentiment.linear import LinearClassifier
from aspectra.sentiment.softmax import Matrix

if TYPE_CHECKING:
    from scipy.sparse import csr_array

SMOOTHING = 0.1


@dataclass(frozen=True)
class NaiveBayes(LinearClassifier):
    @classmethod
    def solve(cls, matrix: "csr_array", truth: Mask, seed: int) -> Matrix:
        """log p(n-gram | class) / p(n-gram), smoothed in proportion to the class's size, so that
        a rare n-gram does not speak for a rare class."""
        counts = matrix.T @ truth.astype(float)
        share = (counts.sum(axis=0) + 1) / (counts.sum() + truth.shape[1])
        smoothing = SMOOTHING * truth.shape[1]
        overall = counts.sum(axis=1, keepdims=True)
        ratio: Matrix = np.log((counts / share + smoothing) / (overall + smoothing))
        return ratio
