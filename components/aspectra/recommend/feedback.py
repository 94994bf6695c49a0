"""What a recommender learns from: who rated what, and what they said about it."""

from dataclasses import dataclass, replace
from typing import Self

import polars as pl

from aspectra.data.scale import Scale
from aspectra.text.tokens import TOKENS

MIN_RETURNING_USERS = 50
MAX_WORDS = 30_000
NEEDED = ("user", "item", "rating")


@dataclass(frozen=True)
class Feedback:
    reviews: pl.DataFrame  # the review table and `valence`: one row for each user and item
    opinions: pl.DataFrame  # the opinions in those reviews
    scale: Scale
    absent: tuple[str, ...]  # the needed columns in which the given reviews had no value
    words: pl.DataFrame  # review, stem, word: each stem that a review holds, once

    @classmethod
    def of(
        cls,
        reviews: pl.DataFrame,
        opinions: pl.DataFrame,
        scale: Scale,
        tokens: pl.DataFrame | pl.LazyFrame | None = None,
    ) -> Self:
        """Keeps the reviews with a user, an item and a rating; of repeated ones, the latest.

        Only the hybrids and the search for similar items read the reviews' `tokens`.
        """
        latest = (
            reviews.drop_nulls(NEEDED)
            .sort("time", maintain_order=True)
            .unique(["user", "item"], keep="last", maintain_order=True)
        )
        said = opinions.join(latest, on="review", how="semi", maintain_order="left")
        absent = tuple(name for name in NEEDED if not reviews[name].count())
        words = (
            (TOKENS.to_frame() if tokens is None else tokens)
            .lazy()
            .filter(~pl.col("stop"))
            .select("review", "stem", "word")
            .join(latest.lazy(), on="review", how="semi", maintain_order="left")
            .unique(["review", "stem"], keep="first")
        )
        return cls(latest, said, scale, absent, words.collect())

    def only(self, reviews: pl.DataFrame) -> Self:
        """The feedback in these of its reviews."""
        kept, opinions, words = (
            table.join(reviews, on="review", how="semi", maintain_order="left")
            for table in (self.reviews, self.opinions, self.words)
        )
        return replace(self, reviews=kept, opinions=opinions, words=words)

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

    def vocabulary(self) -> pl.DataFrame:
        """`stem` and its commonest `word`, for the commonest stems that are in several reviews."""
        forms = self.words.group_by("stem", "word").len()
        stems = (
            forms.with_columns(reviews=pl.col("len").sum().over("stem"))
            .filter(pl.col("reviews") > 1)
            .sort("reviews", "stem", "len", "word", descending=[True, False, True, False])
            .unique("stem", keep="first", maintain_order=True)
        )
        return stems.select("stem", "word").head(MAX_WORDS)

    def catalogue(self) -> pl.DataFrame:
        """`item` and `name`, most reviewed first. The name is its latest, or else its id."""
        items = self.reviews.group_by("item").agg(pl.len(), pl.col("item_name").drop_nulls().last())
        ordered = items.sort("len", "item", descending=[True, False])
        return ordered.select("item", name=pl.coalesce("item_name", "item"))
