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
from aspectra.recommend.signals.signal import Signal, choices, likeness, reviewers, surprises
from aspectra.recommend.sparse import (
    SparseMatrix,
    directions,
    largest,
    room,
    scale_columns,
    scale_rows,
    unit_vectors,
)

NEIGHBOURS = 200  # kept for each item
BUSIEST = 500  # reviews of one user that count, since their pairs grow with the square
BLOCK = 1000  # items whose neighbours are sought at once
CIRCLES = 24
NEXT_REVIEWS = 5  # of a user's, which can belong to one occasion
OCCASION = 7.0  # days in which a link between two reviews fades to 1/e

RELATED_RATINGS = "your ratings of items with the same customers"


@dataclass(frozen=True)
class Company(Signal):
    neighbours: SparseMatrix  # item × item: the cosine of their sets of reviewers
    circles: Floats  # item × direction, at length 1: the broad patterns of who reviews what

    @classmethod
    def learn(cls, history: History, seed: int) -> Self:
        reviewed = scale_columns(_tempered(history), _damping(history))
        circles = directions(reviewed, CIRCLES + 1, seed)[:, 1:]  # the first is only popularity
        return cls(SparseMatrix.of(neighbours(reviewed)), unit_vectors(circles))

    def for_ratings(self, history: History) -> dict[str, Part]:
        surprised = surprises(history)
        return {
            "circles": likeness(SIMILAR_CUSTOMERS, choices(history), self.circles),
            "liked neighbours": Part(RELATED_RATINGS, surprised, self.neighbours.matrix),
            "liked circles": likeness(RELATED_RATINGS, surprised, self.circles),
        }


@dataclass(frozen=True)
class WiderCompany(Signal):
    """With the looser links that tell what a user will choose, though not how they will rate it."""

    close: Company
    second_neighbours: SparseMatrix  # item × item: how far they have the same neighbours
    occasions: SparseMatrix  # item × item: as neighbours, from reviews written close in time

    @classmethod
    def learn(cls, history: History, seed: int) -> Self:
        close, damping = Company.learn(history, seed), _damping(history)
        second = neighbours(csr_array(close.neighbours.matrix.T))
        occasions = scale_rows(scale_columns(_occasions(history), damping), damping)
        return cls(close, SparseMatrix.of(second), SparseMatrix.of(occasions))

    def for_lists(self, history: History) -> dict[str, Part]:
        chosen, details = choices(history), their_reviewers(history)
        nearest = self.close.neighbours.matrix
        links = {
            "neighbours": (chosen, nearest),
            "many neighbours": (_tempered(history), nearest),
            "second neighbours": (chosen, self.second_neighbours.matrix),
            "occasions": (chosen, self.occasions.matrix),
        }
        parts = {name: Part(SIMILAR_CUSTOMERS, *link, details) for name, link in links.items()}
        return {
            **parts,
            **{f"root of {name}": part.rooted() for name, part in parts.items()},
            "circles": likeness(SIMILAR_CUSTOMERS, chosen, self.close.circles),
            "liked neighbours": Part(RELATED_RATINGS, surprises(history), nearest),
        }


def neighbours(reviewed: csr_array) -> csr_array:
    """Item × item: each item's largest products with others, from a user × item matrix."""
    reviewed = largest(reviewed, BUSIEST)
    by_item, blocks = csr_array(reviewed.T), []
    for start in range(0, by_item.shape[0], BLOCK):
        shared = (by_item[start : start + BLOCK] @ reviewed).tocoo()
        shared.data[shared.row + start == shared.col] = 0
        blocks.append(largest(shared.tocsr(), room(NEIGHBOURS, by_item.shape[0])))
    return vstack(blocks, "csr")


def _damping(history: History) -> Floats:
    return 1 / np.sqrt(reviewers(history) + 1)


def _tempered(history: History) -> csr_array:
    """User × item: who reviewed what. One who reviews everything says little by each review."""
    return history.matrix(1 / pl.len().over("row").sqrt())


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
    return largest(csr_array(links + links.T), room(NEIGHBOURS, history.shape[1]))
