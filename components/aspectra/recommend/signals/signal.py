"""The interface of a signal."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Self

import polars as pl
from scipy.sparse import csr_array

from aspectra.recommend.arrays import Floats, sums
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.storage import Stored

# Reviews that it takes for a user's likes and dislikes to count for half of what they seem.
TASTE_SHRINKAGE = 20
KNOWN = 8  # reviews at which an item's own ratings say as much as a guess at them


@dataclass(frozen=True)
class Signal(Stored, ABC):
    """Gives named parts on any scale, and a hybrid learns what each is worth.

    The histories that it gets have been through `Baseline.annotate`.
    """

    @classmethod
    @abstractmethod
    def learn(cls, history: History, seed: int) -> Self:
        """The signal fitted on this history."""

    def for_lists(self, history: History) -> dict[str, Part]:
        """Evidence that a user will choose an item."""
        return {}

    def for_ratings(self, history: History) -> dict[str, Part]:
        """Evidence that a rating will be above what the biases expect."""
        return {}


def choices(history: History) -> csr_array:
    """User × item: each user's reviews, as shares of 1."""
    return history.matrix(1 / pl.len().over("row"))


def surprises(history: History) -> csr_array:
    """User × item: how far each rating is above what the biases expect, as a shrunk share."""
    return history.matrix(pl.col("residual") / (pl.len().over("row") + TASTE_SHRINKAGE))


def likeness(reason: str, own: csr_array, vectors: Floats) -> Part:
    """The product of each item's vector with the sum of a user's `own` items' vectors."""
    return Part(reason, csr_array(own @ vectors), vectors.T.copy("C"))


def doubt(reviews: Floats) -> Floats:
    """From 1 for an item with no reviews towards 0: how much room its ratings leave for a guess."""
    return KNOWN / (reviews + KNOWN)


def reviewers(history: History) -> Floats:
    """How many users reviewed each item."""
    return sums(history.reviews["column"].to_numpy(), None, history.shape[1])
