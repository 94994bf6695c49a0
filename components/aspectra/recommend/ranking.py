"""Finds each user's best items, from the parts of their scores, a batch of users at a time."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack

from aspectra.recommend.arrays import Floats, Indices
from aspectra.recommend.part import Part
from aspectra.threads import side_by_side

BATCH_SCORES = 300_000  # how many a thread holds at once: few enough to stay in its cache
LEAST_BATCH = 32  # users; with fewer, reading the items' factors takes longer than using them
NARROW = 200  # factors; a part with more has few of them for each user
GROUPS = 6  # of columns, for each place in a list
# BLAS's last digits follow the shape of a batch. Rounded, a score is the same in any batch.
DIGITS = 10
LISTED = pl.Schema({"row": pl.Int64(), "column": pl.Int64(), "score": pl.Float64()})


def top(parts: list[Part], k: int, barred: csr_array, withheld: Indices) -> pl.DataFrame:
    """`row`, `column` and `score` of each row's `k` best, in order; of equal ones, the leftmost.

    The cells of `barred`, which has the shape of all the scores, and the `withheld` columns are
    left out.
    """
    height, width = barred.shape
    k = min(k, width)
    groups = min(GROUPS * k, width)
    padding = np.arange(width, width + -width % groups)
    scorer = _Scorer.of(parts, height, width + len(padding))
    unwanted = np.concatenate([withheld, padding])
    step = max(BATCH_SCORES // width, LEAST_BATCH)

    def contenders(start: int) -> list[np.ndarray]:
        rows = slice(start, min(start + step, height))
        scores, bounds = scorer.scores(rows), barred.indptr[rows.start : rows.stop + 1]
        own = np.arange(len(scores)).repeat(np.diff(bounds))
        scores[own, barred.indices[bounds[0] : bounds[-1]]] = -np.inf
        scores[:, unwanted] = -np.inf
        row, column, score = _best(scores, k, groups)
        return [row + start, column, score]

    found = side_by_side(contenders, range(0, height, step))
    best = pl.DataFrame([*map(np.concatenate, zip(*found, strict=True))], LISTED, orient="col")
    usual = sum((part.usual for part in parts if part.usual is not None), np.zeros(height))
    return best.with_columns(pl.col("score") - usual[best["row"].to_numpy()])


@dataclass(frozen=True)
class _Scorer:
    """The narrow parts as one dense product, which BLAS takes many times faster, and the rest."""

    users: Floats
    items: Floats
    others: list[Part]

    @classmethod
    def of(cls, parts: list[Part], height: int, width: int) -> Self:
        users, items, others = [csr_array((height, 0))], [np.zeros((0, width))], []
        for part in parts:
            if isinstance(part.items, np.ndarray) and len(part.items) <= NARROW and not part.root:
                users.append(part.users)
                items.append(np.pad(part.items, [(0, 0), (0, width - part.items.shape[1])]))
            else:
                others.append(replace(part, usual=None))
        return cls(hstack(users).toarray(), np.vstack(items), others)

    def scores(self, rows: slice) -> Floats:
        scores = self.users[rows] @ self.items
        for part in self.others:
            part.add_to(scores, rows)
        return scores


def _best(scores: Floats, k: int, groups: int) -> tuple[Indices, Indices, Floats]:
    """The row, column and value of the `k` highest finite scores of each row.

    The k-th highest of the groups' peaks is a floor that few more than `k` scores reach.
    """
    height, width = scores.shape
    peaks = scores.reshape(height, -1, groups).max(axis=1)
    floor = np.partition(peaks, -k, axis=1)[:, [-k]] - 10.0**-DIGITS
    places = np.flatnonzero(scores >= floor.clip(np.finfo(float).min))
    (rows, columns), values = np.divmod(places, width), scores.ravel()[places].round(DIGITS)
    order = np.lexsort((-values, rows))
    order = order[np.arange(len(rows)) - np.searchsorted(rows, np.arange(height))[rows] < k]
    return rows[order], columns[order], values[order]
