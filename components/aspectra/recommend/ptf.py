"""Probabilistic tensor factorization, fitted by variational EM.

An entry x(i,j,k) is normal with mean Σ_d a_id·b_jd·c_kd and variance τ². Each user's vector a_i
has the prior N(μ, Σ), and so, with a prior of their own, have the items' b_j and the channels' c_k.
Each vector's posterior is approximated by N(m, diag w).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np

from aspectra.recommend.history import Floats
from aspectra.recommend.tensor import MODES, USER, Factor, Tensor
from aspectra.storage import Stored

LEAST_NOISE = 1e-6  # keeps τ² positive on a tensor that is fitted exactly


@dataclass(frozen=True)
class Prior(Stored):
    mean: Floats  # μ
    precision: Floats  # Σ⁻¹

    @classmethod
    def of(cls, factor: Factor) -> Self:
        """The M step: the prior under which these vectors are likeliest."""
        mean = factor.mean.mean(axis=0)
        centred = factor.mean - mean
        covariance = centred.T @ centred / len(centred) + np.diag(factor.variance.mean(axis=0))
        return cls(mean, np.linalg.inv(covariance))

    def posterior(self, gram: Floats, target: Floats, noise: float) -> Factor:
        """The E step: each row's m and w, given its normal equations and τ²."""
        precision = self.precision + gram / noise
        pull = self.precision @ self.mean + target / noise
        mean = np.linalg.solve(precision, pull[..., None])[..., 0]
        return Factor(mean, 1 / np.einsum("idd->id", precision))


@dataclass(frozen=True)
class Ptf(Stored):
    factors: list[Factor]  # one a mode
    priors: list[Prior]
    noise: float  # τ²

    @classmethod
    def fit(cls, tensor: Tensor, rank: int, iterations: int, seed: int) -> Self:
        return next(islice(cls.steps(tensor, rank, seed), iterations - 1, None))

    @classmethod
    def steps(cls, tensor: Tensor, rank: int, seed: int) -> Iterator[Self]:
        """The model after each iteration. None lowers the bound on the tensor's likelihood."""
        random = np.random.default_rng(seed)
        factors = [Factor.exact(random.normal(size=(size, rank))) for size in tensor.shape]
        priors = [Prior(np.zeros(rank), np.eye(rank)) for _ in MODES]
        noise = 1.0
        while True:
            for mode in MODES:
                gram, target = tensor.normal_equations(mode, *factors[:mode], *factors[mode + 1 :])
                factors[mode] = priors[mode].posterior(gram, target, noise)
                priors[mode] = Prior.of(factors[mode])
            noise = max(_expected_error(tensor, factors[-1], gram, target), LEAST_NOISE)
            yield cls([*factors], [*priors], noise)

    def place(self, tensor: Tensor) -> Floats:
        """The vectors of this tensor's users, by one E step. With no entries, a user is at μ."""
        gram, target = tensor.normal_equations(USER, *self.factors[1:])
        return self.priors[USER].posterior(gram, target, self.noise).mean


def _expected_error(tensor: Tensor, factor: Factor, gram: Floats, target: Floats) -> float:
    """The mean of E[(x − Σ_d a·b·c)²], from one mode's factor and its normal equations."""
    square = np.einsum("id,ide,ie->", factor.mean, gram, factor.mean)
    square += np.einsum("id,idd->", factor.variance, gram)
    cross = np.sum(factor.mean * target)
    return float((np.sum(tensor.values**2) - 2 * cross + square) / len(tensor.values))
