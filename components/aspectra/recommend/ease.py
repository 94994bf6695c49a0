"""EASE: customers who reviewed these items also reviewed that one.

Steck, "Embarrassingly Shallow Autoencoders for Sparse Data", 2019.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt
from scipy.sparse import csr_array

from aspectra.recommend.arrays import Floats
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.popularity import POPULARITY, liked_share
from aspectra.recommend.recommender import Recommender
from aspectra.settings import Section

SIMILAR_CUSTOMERS = "its appeal to similar customers"


@dataclass(frozen=True)
class Ease(Recommender):
    """With X the user × item matrix of who reviewed what, the scores are X·B.

    B minimises |X − X·B|² + l2·|B|² with a zero diagonal, so that no item predicts itself. It is
    quadratic in items, and so covers the `max_items` most reviewed. Popularity is added to rank
    the others, and to serve users with little or no history.
    """

    class Settings(Section):
        l2: PositiveFloat
        popularity: NonNegativeFloat
        max_items: PositiveInt

    predicts_ratings = False

    weights: Floats  # B
    popularity: Floats

    @classmethod
    def learn(cls, history: History, settings: Settings, seed: int) -> Self:
        size = min(len(history.items), settings.max_items)
        reviewed = _reviewed(history, size)
        gram = (reviewed.T @ reviewed).toarray()
        gram[np.diag_indices(size)] += settings.l2
        inverse = np.linalg.inv(gram)
        weights = inverse / -inverse.diagonal()
        np.fill_diagonal(weights, 0)
        popularity = settings.popularity * liked_share(history)
        return cls(history, settings.model_dump(), weights, popularity)

    def parts(self, history: History) -> list[Part]:
        size = len(self.weights)
        reviewed = _reviewed(history, size)
        return [
            Part(SIMILAR_CUSTOMERS, reviewed, self.weights, their_reviewers(history)),
            Part.by_item(POPULARITY, self.popularity, len(history.users)),
        ]


def their_reviewers(history: History) -> pl.Series:
    """The details of a part whose factors are the items that a user reviewed."""
    return "those who reviewed " + history.items["name"].extend_constant("other items", 1)


def _reviewed(history: History, size: int) -> csr_array:
    return history.matrix(pl.lit(1))[:, :size]
