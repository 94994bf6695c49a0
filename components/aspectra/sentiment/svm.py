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
        return np.column_stack([separate(matrix, wanted, COST, seed) for wanted in truth.T])


def separate(matrix: "csr_array", wanted: Mask, cost: float, seed: int) -> Matrix:
    """The direction from the other rows to the `wanted` ones. Calibration supplies the offset."""
    from sklearn.svm import LinearSVC

    if not matrix.shape[1] or wanted.all() or not wanted.any():
        return np.zeros(matrix.shape[1])
    machine = LinearSVC(C=cost, dual=True, tol=0.01, random_state=seed).fit(matrix, wanted)
    return np.asarray(machine.coef_[0])
