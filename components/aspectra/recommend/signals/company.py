"""Which items are reviewed by the same customers."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array, vstack

from aspectra.recommend.arrays import Floats, cells
from aspectra.recommend.ease import SIMILAR_CUSTOMERS, their_reviewers
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.signals.signal import Signal, choices, reviewers, surprises
from aspectra.recommend.sparse import (
    SparseMatrix,
    directions,
    largest,
    scale_columns,
    scale_rows,
    unit_vectors,
)

NEIGHBOURS = 200  # kept for each item
BUSIEST = 500  # reviews of one user that count, since their pairs grow with the square
BLOCK = 1000  # items whose neighbours are sought at once
CIRCLES = 16
NEXT_REVIEWS = 5  # of a user's, which can belong to one occasion
OCCASION = 7.0  # days in which a link between two reviews fades to 1/e


@dataclass(frozen=True)
class Company(Signal):
    neighbours: SparseMatrix  # item × item: the cosine of their sets of reviewers
    occasions: SparseMatrix  # the same, from reviews written close in time
    circles: Floats  # item × direction: the broad patterns of who reviews what
    sizes: Floats  # √(reviews + 1) of each item

    @classmethod
    def learn(cls, history: History, seed: int) -> Self:
        sizes = np.sqrt(reviewers(history) + 1)
        # A user who reviews everything says little about any two items.
        reviewed = scale_columns(history.matrix(1 / pl.len().over("row").sqrt()), 1 / sizes)
        occasions = scale_rows(scale_columns(_occasions(history), 1 / sizes), 1 / sizes)
        circles = directions(reviewed, CIRCLES, seed)
        return cls(
            SparseMatrix.of(neighbours(reviewed)),
            SparseMatrix.of(occasions),
            circles,
            sizes,
        )

    def for_lists(self, history: History) -> dict[str, Part]:
        chosen, details = choices(history), their_reviewers(history)
        circles = csr_array(chosen @ (self.circles / self.sizes[:, None]))
        return {
            "neighbours": Part(SIMILAR_CUSTOMERS, chosen, self.neighbours.matrix(), details),
            "occasions": Part(SIMILAR_CUSTOMERS, chosen, self.occasions.matrix(), details),
            "circles": Part(SIMILAR_CUSTOMERS, circles, (self.circles.T * self.sizes).copy("C")),
        }

    def for_ratings(self, history: History) -> dict[str, Part]:
        reason, surprised = "your ratings of items with the same customers", surprises(history)
        places = unit_vectors(self.circles[:, 1:])  # the first direction is only popularity
        chosen = csr_array(choices(history) @ places)
        return {
            "neighbours": Part(reason, surprised, self.neighbours.matrix()),
            "circles": Part(reason, csr_array(surprised @ places), places.T.copy("C")),
            "fit": Part(SIMILAR_CUSTOMERS, chosen, places.T.copy("C")),
        }


def neighbours(reviewed: csr_array) -> csr_array:
    """Item × item: each item's largest products with others, from a user × item matrix."""
    reviewed = largest(reviewed, BUSIEST)
    by_item, blocks = csr_array(reviewed.T), []
    for start in range(0, by_item.shape[0], BLOCK):
        shared = (by_item[start : start + BLOCK] @ reviewed).tocoo()
        shared.data[shared.row + start == shared.col] = 0
        blocks.append(largest(shared.tocsr(), NEIGHBOURS))
    return vstack(blocks, "csr")


def _occasions(history: History) -> csr_array:
    """Item × item: how often one user reviewed both, counting less the further apart in time."""
    dated = history.reviews.drop_nulls("time").sort("row", "time", "column")
    (rows, columns), days = cells(dated), dated["time"].to_numpy()
    weights = 1 / np.sqrt(np.bincount(rows)[rows])
    links = csr_array((history.shape[1], history.shape[1]))
    for step in range(1, NEXT_REVIEWS + 1):
        first = np.flatnonzero(rows[:-step] == rows[step:])
        strength = weights[first] * np.exp((days[first] - days[first + step]) / OCCASION)
        links += csr_array((strength, (columns[first], columns[first + step])), links.shape)
    return largest(csr_array(links + links.T), NEIGHBOURS)
