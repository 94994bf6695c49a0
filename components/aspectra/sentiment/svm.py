"""`svm`: a linear support vector machine for each class against the rest."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from aspectra.sentiment.examples import Mask
from aspectra.sentiment.linear import LinearClassifier
from aspectra.sentiment.softmax import Matrix

if TYPE_CHECKING:
    from scipy.sparse import csr_array

COST = 0.2


@dataclass(frozen=True)
class Svm(LinearClassifier):
    @classmethod
    def solve(cls, matrix: "csr_array", truth: Mask, seed: int) -> Matrix:
        from sklearn.svm import LinearSVC

        weights = np.zeros((matrix.shape[1], truth.shape[1]))
        for column, wanted in zip(weights.T, truth.T, strict=True):
            if len(column) and wanted.any() and not wanted.all():
                machine = LinearSVC(C=COST, dual=True, tol=0.01, random_state=seed)
                column[:] = machine.fit(matrix, wanted).coef_[0]
        return weights
