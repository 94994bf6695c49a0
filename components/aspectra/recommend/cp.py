"""CP decomposition of Senti-PTF's tensor: the baseline that its paper compares it with."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from pydantic import PositiveFloat, PositiveInt

from aspectra.recommend.arrays import Floats
from aspectra.recommend.calibrated import Calibrated
from aspectra.recommend.channels import Channels
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.tensor import ITEM, MODES, USER, Factor, Tensor
from aspectra.settings import Section

BLOCK = 64  # users, and items, in the dense block
BLOCK_ITERATIONS = 10
BLOCK_L2 = 1.0  # with less, the block's few entries are overfitted and make a poor start


@dataclass(frozen=True)
class Cp(Calibrated):
    class Settings(Section):
        rank: PositiveInt
        l2: PositiveFloat
        iterations: PositiveInt

    channels: Channels
    factors: list[Factor]  # one a mode

    @classmethod
    def learn_raw(cls, history: History, settings: Settings, seed: int) -> Self:
        channels = Channels.fit(history)
        factors = decompose(channels.tensor(history), settings, seed)
        return cls(history, settings.model_dump(), channels, factors)

    def raw_parts(self, history: History) -> list[Part]:
        _, items, channels = self.factors
        gram, target = self.channels.tensor(history).equations(USER, self.factors)
        users = _ridge(gram, target, self.chosen["l2"])
        return self.channels.parts(history, users, items.mean, channels.mean)


def decompose(tensor: Tensor, settings: Cp.Settings, seed: int) -> list[Factor]:
    """Each mode's factor: tensorly's, carried on over all entries by alternating least squares."""
    factors = [Factor.exact(start) for start in _decompose_block(tensor, settings.rank, seed)]
    for _ in range(settings.iterations):
        for mode in MODES:
            gram, target = tensor.equations(mode, factors)
            factors[mode] = Factor.exact(_ridge(gram, target, settings.l2))
    return factors


def _decompose_block(tensor: Tensor, rank: int, seed: int) -> list[Floats]:
    """tensorly's factors of the busiest users and items, and zeros for the others.

    Its masked `parafac` takes a dense array, which the whole tensor is too large to be.
    """
    from tensorly.decomposition import parafac

    inside = np.ones(len(tensor.values), bool)
    for mode in (ITEM, USER):
        counts = np.bincount(tensor.index[mode, inside])
        inside &= np.isin(tensor.index[mode], np.argsort(-counts, kind="stable")[:BLOCK])
    kept, places = zip(
        *(np.unique(index, return_inverse=True) for index in tensor.index[:, inside]), strict=True
    )
    block, observed = np.zeros((2, *map(len, kept)))
    block[places], observed[places] = tensor.values[inside], 1

    found = parafac(
        block,
        rank,
        BLOCK_ITERATIONS,
        "random",
        tol=0,
        random_state=seed,
        l2_reg=BLOCK_L2,
        mask=observed,
    )
    factors = [np.zeros((size, rank)) for size in tensor.shape]
    for factor, rows, vectors in zip(factors, kept, found.factors, strict=True):
        # CP leaves each mode's scale open, and the penalty that follows does not.
        size = np.sqrt(np.mean(vectors**2, axis=0))
        factor[rows] = vectors / np.where(size > 0, size, 1)
    return factors


def _ridge(gram: Floats, target: Floats, l2: float) -> Floats:
    from aspectra.recommend.tensor_kernel import solve

    return solve(l2 * np.eye(target.shape[1]), gram, target)
