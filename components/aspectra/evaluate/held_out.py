"""The held-out rows that recommenders are scored on."""

from dataclasses import dataclass
from typing import Any, Protocol, Self

import polars as pl

from aspectra.data.scale import Scale
from aspectra.data.split import Part
from aspectra.evaluate.metrics import (
    PAIR,
    K,
    Metrics,
    ranking_metrics,
    ranking_truth,
)


class Recommends(Protocol):
    @property
    def chosen(self) -> dict[str, Any]: ...

    def predict(self, pairs: pl.DataFrame) -> pl.DataFrame: ...

    def recommend(
        self, users: pl.Series, k: int, exclude: pl.DataFrame | None = None
    ) -> pl.DataFrame: ...


def rated(reviews: pl.DataFrame) -> pl.DataFrame:
    """The reviews that a recommender can learn from or be scored on."""
    return reviews.drop_nulls([*PAIR, "rating"])


@dataclass(frozen=True)
class HeldOut:
    ratings: pl.DataFrame  # every rated row of the part, new users and items too
    liked: pl.DataFrame  # what the lists should find
    seen: pl.DataFrame  # pairs reviewed before, which are not worth a place in a list
    train: pl.DataFrame  # the pairs that the models learned from

    @classmethod
    def of(cls, reviews: pl.DataFrame, part: Part, scale: Scale) -> Self:
        """Validation follows train, and test follows both."""
        reviews = rated(reviews)
        train, ratings = reviews.filter(part="train"), reviews.filter(part=part)
        seen = reviews.filter(~pl.col("part").is_in([part, "test"])).select(PAIR)
        unseen = ratings.join(seen, on=PAIR, how="anti", maintain_order="left")
        liked = ranking_truth(unseen, train["user"], scale)
        return cls(ratings.select(*PAIR, "rating"), liked, seen, train.select(PAIR))

    @property
    def items(self) -> int:
        return self.train["item"].n_unique()

    def lists(self, model: Recommends) -> pl.DataFrame:
        return model.recommend(self.liked["user"], K, exclude=self.seen)

    def score(self, lists: pl.DataFrame) -> Metrics:
        return ranking_metrics(self.liked, lists, self.items)
