"""One list for everyone: the items that the most customers liked."""

from dataclasses import dataclass
from typing import Self

import polars as pl
from pydantic import Field

from aspectra.recommend.arrays import Floats
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.recommender import Recommender
from aspectra.settings import Section

POPULARITY = "its popularity"


@dataclass(frozen=True)
class Popularity(Recommender):
    class Settings(Section):
        unliked_weight: float = Field(ge=0, le=1)

    predicts_ratings = False

    shares: Floats

    @classmethod
    def learn(cls, history: History, settings: Settings, seed: int) -> Self:
        return cls(history, settings.model_dump(), liked_share(history, settings.unliked_weight))

    def parts(self, history: History) -> list[Part]:
        return [Part.by_item(POPULARITY, self.shares, len(history.users))]


def liked_share(history: History, unliked_weight: float = 0) -> Floats:
    """The share of users who liked each item. Any other review counts for `unliked_weight`."""
    liked = history.scale.liked(pl.col("rating"))
    votes = history.matrix(pl.when(liked).then(1.0).otherwise(unliked_weight))
    shares: Floats = votes.sum(axis=0) / len(history.users)
    return shares
