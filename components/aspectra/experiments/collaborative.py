"""The neighbourhood methods that PORE's paper compares it with."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from aspectra.recommend.arrays import cells, sums
from aspectra.recommend.history import History, Side
from aspectra.recommend.sparse import unit_rows

BATCH_PAIRS = 500


def collaborative(history: History, pairs: pl.DataFrame, side: Side) -> pl.DataFrame:
    """User-based (`row`) or item-based (`column`) collaborative filtering, in its classic form.

    The first predicts the user's mean, plus the offsets of similar users from their own means on
    that item, weighted by the cosine of their offsets. The second swaps users and items.
    """
    # The strangers among the pairs get empty rows.
    history = history.select(pl.concat([history.users["user"], pairs["user"]]))
    known, asked, shape = cells(history.reviews), cells(history.locate(pairs)), history.shape
    if side == "column":
        known, asked, shape = known[::-1], asked[::-1], shape[::-1]
    ratings = history.reviews["rating"].to_numpy()

    counts = sums(known[0], None, shape[0])
    means = sums(known[0], ratings, shape[0]) / np.maximum(counts, 1)
    means[counts == 0] = ratings.mean()
    offsets = csr_array((ratings - means[known[0]], known), shape)
    rated = csr_array((np.ones(len(ratings)), known), shape)
    unit = unit_rows(offsets)
    others, offsets, rated = (csr_array(matrix.T) for matrix in (unit, offsets, rated))

    predictions = means[asked[0]]
    for start in range(0, len(pairs), BATCH_PAIRS):
        own, other = (index[start : start + BATCH_PAIRS] for index in asked)
        similarity = (unit[own] @ others).maximum(0)
        pull, weight = (similarity.multiply(m[other]).sum(axis=1) for m in (offsets, rated))
        predictions[start : start + BATCH_PAIRS] += pull / np.maximum(weight, 1e-9)
    clipped = np.clip(predictions, history.scale.low, history.scale.high)
    return pairs.select("user", "item").with_columns(prediction=pl.Series(clipped))
