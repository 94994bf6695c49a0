"""Multinomial logistic regression, which turns scores into calibrated probabilities."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from aspectra.storage import Stored
from aspectra.threads import repeatably

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Softmax(Stored):
    weights: Matrix  # (scores + 1) × classes; the last row holds the intercepts

    @classmethod
    def fit(
        cls, scores: Matrix, answers: NDArray[np.intp], expected: Matrix, firmness: float = 1
    ) -> Self:
        """The weights have a normal prior around `expected`, scores × classes, with precision
        `firmness`, so that a handful of rows leaves the scores meaning what they say.
        """
        from scipy.optimize import minimize

        inputs = _with_intercept(scores)
        prior = np.vstack([expected, np.zeros(expected.shape[1])])
        precision = np.append(np.full(len(expected), firmness), 1)[:, None]
        truth = np.eye(expected.shape[1])[answers]

        def loss(flat: Matrix) -> tuple[float, Matrix]:
            weights = flat.reshape(prior.shape)
            log_p = _log_softmax(inputs @ weights)
            pull = precision * (weights - prior)
            value = np.sum(pull * (weights - prior)) / 2 - np.sum(truth * log_p)
            return value, (pull + inputs.T @ (np.exp(log_p) - truth)).ravel()

        with repeatably():
            best = minimize(loss, prior.ravel(), jac=True, method="L-BFGS-B")
        return cls(best.x.reshape(prior.shape))

    def log_probabilities(self, scores: Matrix) -> Matrix:
        # Not `@`: with einsum a row's answer does not depend on how many rows come with it.
        return _log_softmax(np.einsum("rs,sc->rc", _with_intercept(scores), self.weights))


def _with_intercept(scores: Matrix) -> Matrix:
    return np.column_stack([scores, np.ones(len(scores))])


def _log_softmax(logits: Matrix) -> Matrix:
    normalised: Matrix = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
    return normalised
