"""The topic proportions of unseen reviews, given fitted topics."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from aspectra.topics.corpus import Floats, Integers

PASSES = 20


@njit(cache=True, fastmath=True, error_model="numpy")
def proportions(
    words: Integers, bounds: NDArray[np.int64], word_topic: Floats, alpha: Floats
) -> NDArray[np.float64]:
    """p(topic | review), as reviews × topics.

    This is the sampler's update with expected counts in place of draws (CVB0), so it needs no seed.
    """
    result = alpha.astype(np.float64)
    for d, counts in enumerate(result):
        review = words[bounds[d] : bounds[d + 1]]
        shares = np.zeros((len(review), len(counts)))  # each token's p(topic)
        for _ in range(PASSES):
            for word, share in zip(review, shares):  # noqa: B905 (numba has no `strict`)
                counts -= share
                for k in range(len(counts)):
                    share[k] = counts[k] * word_topic[word, k]
                share /= share.sum()
                counts += share
        counts /= counts.sum()
    return result
