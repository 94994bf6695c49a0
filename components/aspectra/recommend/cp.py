"""CP decomposition of Senti-PTF's tensor: the baseline that its paper compares it with."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from pydantic import PositiveFloat, PositiveInt

from aspectra.recommend.history import Floats, History
from aspectra.recommend.part import Part
from aspectra.recommend.recommender import Recommender
from aspectra.recommend.tensor import ITEM, MODES, USER, Channels, Factor, Tensor
from aspectra.settings import Section

BLOCK = 64  # users, and items, in the dense block
BLOCK_ITERATIONS = 10


@dataclass(frozen=True)
class Cp(Recommender):
    class Settings(Section):
        rank: PositiveInt
        l2: PositiveFloat
        iterations: PositiveInt

    predicts_ratings = True

    channels: Channels
    item_factor: Factor
    channel_factor: Factor

    @classmethod
    def learn(cls, history: History, settings: Settings, seed: int) -> Self:
        channels = Channels.fit(history)
        _, *factors = decompose(channels.tensor(history), settings, seed)
        return cls(history, settings.model_dump(), channels, *factors)

    def parts(self, history: History) -> list[Part]:
        tensor, items, channels = (
            self.channels.tensor(history),
            self.item_factor,
            self.channel_factor,
        )
        users = _ridge(*tensor.normal_equations(USER, items, channels), self.chosen["l2"])
        return self.channels.parts(history, users, items.mean, channels.mean)


def decompose(tensor: Tensor, settings: Cp.Settings, seed: int) -> list[Factor]:
    """Each mode's factor: tensorly's, carried on over all entries by alternating least squares."""
    factors = [Factor.exact(start) for start in _decompose_block(tensor, settings.rank, seed)]
    for _ in range(settings.iterations):
        for mode in MODES:
            gram, target = tensor.normal_equations(mode, *factors[:mode], *factors[mode + 1 :])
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

    # The ridge keeps the least squares solvable where the rank exceeds the block's own.
    found = parafac(
        block,
        rank,
        BLOCK_ITERATIONS,
        "random",
        tol=0,
        random_state=seed,
        l2_reg=1e-3,
        mask=observed,
    )
    factors = [np.zeros((size, rank)) for size in tensor.shape]
    for factor, rows, vectors in zip(factors, kept, found.factors, strict=True):
        # CP leaves each mode's scale open, and the penalty that follows does not.
        size = np.sqrt(np.mean(vectors**2, axis=0))
        factor[rows] = vectors / np.where(size > 0, size, 1)
    return factors


def _ridge(gram: Floats, target: Floats, l2: float) -> Floats:
    penalty = l2 * np.eye(target.shape[1])
    return np.linalg.solve(gram + penalty, target[..., None])[..., 0]
