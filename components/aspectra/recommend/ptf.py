"""Probabilistic tensor factorization, fitted by variational EM.

An entry x(i,j,k) is normal with mean Σ_d a_id·b_jd·c_kd and variance τ_k². Each user's vector a_i
has the prior N(μ, Σ), and so, with a prior of their own, have the items' b_j and the channels' c_k.
Each vector's posterior is approximated by N(m, diag w).

The paper has one τ for all channels. With one each, a channel of noise cannot drown the ratings.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from typing import Self

import numpy as np

from aspectra.recommend.arrays import Floats, sums
from aspectra.recommend.tensor import CHANNEL, MODES, USER, Factor, Tensor
from aspectra.storage import Stored

# Iterations with no M step. From a random start it would take the tensor for noise, and shrink the
# priors until no component could grow back.
WARM_UP = 10
FIRST_NOISE = 0.25  # τ² until then, for values of unit variance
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

    def posterior(self, gram: Floats, target: Floats) -> Factor:
        """The E step: each row's m and w, given its normal equations in units of τ."""
        from aspectra.recommend.tensor_kernel import solve

        mean = solve(self.precision, gram, self.precision @ self.mean + target)
        return Factor(mean, 1 / (self.precision.diagonal() + np.einsum("idd->id", gram)))


@dataclass(frozen=True)
class Ptf(Stored):
    factors: list[Factor]  # one a mode
    priors: list[Prior]
    noise: Floats  # τ² of each channel

    @classmethod
    def fit(cls, tensor: Tensor, rank: int, iterations: int, seed: int) -> Self:
        return next(islice(cls.steps(tensor, rank, seed), iterations - 1, None))

    @classmethod
    def steps(cls, tensor: Tensor, rank: int, seed: int) -> Iterator[Self]:
        """The model after each iteration. None lowers the bound on the tensor's likelihood."""
        random = np.random.default_rng(seed)
        factors = [Factor.exact(random.normal(size=(size, rank))) for size in tensor.shape]
        priors = [Prior(np.zeros(rank), np.eye(rank)) for _ in MODES]
        noise = np.full(tensor.shape[CHANNEL], FIRST_NOISE)
        for iteration in count():
            for mode in MODES:
                gram, target = tensor.equations(mode, factors, noise)
                factors[mode] = priors[mode].posterior(gram, target)
            if iteration >= WARM_UP:
                priors = [Prior.of(factor) for factor in factors]
                noise = _expected_errors(tensor, factors[CHANNEL], gram, target, noise)
            yield cls([*factors], [*priors], noise)

    def place(self, tensor: Tensor) -> Floats:
        """The vectors of this tensor's users, by one E step. With no entries, a user is at μ."""
        return self.priors[USER].posterior(*tensor.equations(USER, self.factors, self.noise)).mean


def _expected_errors(
    tensor: Tensor, channels: Factor, gram: Floats, target: Floats, noise: Floats
) -> Floats:
    """Each channel's mean of E[(x − Σ_d a·b·c)²], from its normal equations under `noise`."""
    square = np.einsum("kd,kde,ke->k", channels.mean, gram, channels.mean)
    square += np.einsum("kd,kdd->k", channels.variance, gram)
    cross = np.sum(channels.mean * target, axis=1)
    channel = tensor.index[CHANNEL]
    errors = sums(channel, tensor.values**2, len(noise)) + noise * (square - 2 * cross)
    entries = sums(channel, None, len(noise))
    return np.where(entries > 0, np.maximum(errors / np.maximum(entries, 1), LEAST_NOISE), 1.0)
