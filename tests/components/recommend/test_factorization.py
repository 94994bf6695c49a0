from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aspectra.recommend.cp import Cp, decompose
from aspectra.recommend.ptf import WARM_UP, Ptf
from aspectra.recommend.tensor import CHANNEL, MODES, Factor, Tensor

seeds = st.integers(0, 2**32 - 1)


def planted(shape, rank, entries, noise, seed):
    """Noisy entries of a low-rank tensor of unit variance, and the whole of it without noise."""
    random = np.random.default_rng(seed)
    whole = np.einsum("id,jd,kd->ijk", *(random.normal(size=(size, rank)) for size in shape))
    whole /= whole.std()
    index = np.stack(np.unravel_index(random.choice(whole.size, entries, replace=False), shape))
    return Tensor(shape, index, whole[*index] + random.normal(0, noise, entries)), whole


def error(factors, whole):
    rebuilt = np.einsum("id,jd,kd->ijk", *(factor.mean for factor in factors))
    return np.sqrt(np.mean((rebuilt - whole) ** 2))


def second_moment(factor, row):
    return np.outer(factor.mean[row], factor.mean[row]) + np.diag(factor.variance[row])


def expected_squares(factors, tensor):
    """E[(x − Σ a·b·c)²] of each entry."""
    for value, rows in zip(tensor.values, tensor.index.T, strict=True):
        vectors = list(zip(factors, rows, strict=True))
        mean = np.prod([factor.mean[row] for factor, row in vectors], axis=0).sum()
        square = np.prod([second_moment(*vector) for vector in vectors], axis=0).sum()
        yield value**2 - 2 * value * mean + square


def lower_bound(ptf, tensor):
    """The entries' expected log likelihood, less each posterior's divergence from its prior."""
    squares = np.array(list(expected_squares(ptf.factors, tensor)))
    noise = ptf.noise[tensor.index[CHANNEL]]
    bound = -np.sum(squares / noise + np.log(2 * np.pi * noise)) / 2
    for factor, prior in zip(ptf.factors, ptf.priors, strict=True):
        for mean, variance in zip(factor.mean, factor.variance, strict=True):
            gap, ratio = mean - prior.mean, prior.precision @ np.diag(variance)
            distance = gap @ prior.precision @ gap
            bound -= (np.trace(ratio) + distance - len(mean) - np.linalg.slogdet(ratio)[1]) / 2
    return bound


@given(seeds, st.sampled_from(MODES), st.integers(1, 4))
def test_the_kernel_agrees_with_the_formula(seed, mode, rank):
    tensor, _ = planted((5, 4, 3), rank=2, entries=25, noise=0.1, seed=seed)
    random = np.random.default_rng(seed)
    factors = [
        Factor(random.normal(size=(size, rank)), random.random((size, rank)))
        for size in tensor.shape
    ]
    first, second = factors[:mode] + factors[mode + 1 :]
    noise = random.uniform(0.5, 2, 3)
    gram, target = np.zeros((tensor.shape[mode], rank, rank)), np.zeros((tensor.shape[mode], rank))
    for value, rows in zip(tensor.values, tensor.index.T, strict=True):
        j, k = np.delete(rows, mode)
        gram[rows[mode]] += second_moment(first, j) * second_moment(second, k) / noise[rows[2]]
        target[rows[mode]] += value * first.mean[j] * second.mean[k] / noise[rows[2]]

    found_gram, found_target = tensor.equations(mode, factors, noise)

    assert found_gram == pytest.approx(gram)
    assert found_target == pytest.approx(target)


@pytest.mark.parametrize(("channels", "rank"), [(1, 1), (1, 3), (4, 2), (4, 5)])
def test_the_lower_bound_never_falls(channels, rank):
    tensor, _ = planted((15, 12, channels), rank=2, entries=120, noise=0.3, seed=rank)
    steps = list(islice(Ptf.steps(tensor, rank, seed=0), WARM_UP + 15))
    bounds = [lower_bound(ptf, tensor) for ptf in steps]

    assert np.diff(bounds).min() > -1e-9
    assert bounds[-1] > bounds[WARM_UP - 1] > bounds[0]
    squares = np.array([*expected_squares(steps[-1].factors, tensor)])
    assert steps[-1].noise[0] == pytest.approx(squares[tensor.index[CHANNEL] == 0].mean())


@pytest.mark.parametrize("channels", [1, 6])
def test_ptf_recovers_a_planted_tensor_and_its_noise(channels):
    tensor, whole = planted((150, 100, channels), rank=3, entries=6000, noise=0.3, seed=1)

    ptf = Ptf.fit(tensor, rank=6, iterations=40, seed=0)

    assert error(ptf.factors, whole) < 0.2
    assert ptf.noise.mean() == pytest.approx(0.3**2, rel=0.15)
    users = Factor.exact(ptf.place(tensor))
    assert error([users, *ptf.factors[1:]], whole) < 0.2


def test_cp_recovers_a_planted_tensor_larger_than_its_block():
    tensor, whole = planted((150, 100, 6), rank=3, entries=6000, noise=0.3, seed=1)
    factors = decompose(tensor, Cp.Settings(rank=6, l2=3, iterations=25), seed=0)
    assert error(factors, whole) < 0.2
