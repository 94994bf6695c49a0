"""What a recommender learns from: who rated what, and what they said about it."""

from dataclasses import dataclass
from typing import Self

import polars as pl

from aspectra.data.scale import Scale

MIN_RETURNING_USERS = 50
NEEDED = ("user", "item", "rating")


@dataclass(frozen=True)
class Feedback:
    reviews: pl.DataFrame  # the review table and `valence`: one row for each user and item
    opinions: pl.DataFrame  # the opinions in those reviews
    scale: Scale
    absent: tuple[str, ...]  # the needed columns in which the given reviews had no value

    @classmethod
    def of(cls, reviews: pl.DataFrame, opinions: pl.DataFrame, scale: Scale) -> Self:
        """Keeps the reviews with a user, an item and a rating; of repeated ones, the latest."""
        latest = (
            reviews.drop_nulls(NEEDED)
            .sort("time", maintain_order=True)
            .unique(["user", "item"], keep="last", maintain_order=True)
        )
        said = opinions.join(latest, on="review", how="semi", maintain_order="left")
        absent = tuple(name for name in NEEDED if not reviews[name].count())
        return cls(latest, said, scale, absent)

    def lack(self) -> str | None:
        """Why no recommender can be trained on this, or None if one can."""
        if self.absent:
            return (
                "Recommenders need a user, an item and a rating, "
                f"and the reviews have no {' or '.join(self.absent)} column."
            )
        users = self.reviews["user"]
        returning = users.filter(users.is_duplicated()).n_unique()
        if returning < MIN_RETURNING_USERS:
            return (
                f"Recommenders need {MIN_RETURNING_USERS} users with more than one review, "
                f"and the training reviews have {returning}."
            )
        return None

    def mentions(self) -> pl.DataFrame:
        """`user`, `item`, `aspect` and mean `score`, for each named aspect of each review."""
        named = self.opinions.filter(pl.col("aspect") != "general")
        # Summing each group's own list adds in one order, however polars shares out the rows.
        scores = (
            named.group_by("review", "aspect")
            .agg(pl.col("score").cast(pl.Float64))
            .with_columns(pl.col("score").list.mean())
        )
        pairs = self.reviews.select("review", "user", "item")
        return pairs.join(scores, on="review").drop("review").sort("user", "item", "aspect")

    def catalogue(self) -> pl.DataFrame:
        """`item` and `name`, most reviewed first. The name is its latest, or else its id."""
        items = self.reviews.group_by("item").agg(pl.len(), pl.col("item_name").drop_nulls().last())
        ordered = items.sort("len", "item", descending=[True, False])
        return ordered.select("item", name=pl.coalesce("item_name", "item"))
