"""Feedback as the numbers that models compute with: a user is a row, and an item a column."""

from dataclasses import dataclass, replace
from typing import Self

import polars as pl
from scipy.sparse import csr_array

from aspectra.data.scale import Scale
from aspectra.recommend.arrays import cells
from aspectra.recommend.feedback import Feedback
from aspectra.storage import Stored


@dataclass(frozen=True)
class History(Stored):
    """What some users rated and said, without their text.

    A model is fitted on the history of all its users, and is asked with the history of a few.
    """

    users: pl.DataFrame  # user
    items: pl.DataFrame  # item, name: most reviewed first
    aspects: list[str]
    reviews: pl.DataFrame  # row, column, rating, valence, helpfulness
    mentions: pl.DataFrame  # row, column, aspect (its place in `aspects`), score from −1 to 1
    scale: Scale

    @classmethod
    def of(cls, feedback: Feedback) -> Self:
        users = feedback.reviews.select("user").unique().sort("user")
        items, mentions = feedback.catalogue(), feedback.mentions()
        aspects = mentions["aspect"].unique().sort().to_list()
        tables = _numbered(feedback.reviews, mentions, users, items, aspects)
        return cls(users, items, aspects, *tables, feedback.scale)

    def select(self, users: pl.Series, newcomers: Feedback | None = None) -> Self:
        """The history of these users alone, with what `newcomers` adds to it.

        A user of whom nothing is known gets an empty row.
        """
        asked = users.cast(pl.String).unique(maintain_order=True).to_frame("user")
        new_row = _places(self.users["user"], asked["user"])
        row = pl.lit(new_row).gather(pl.col("row"))
        reviews, mentions = (
            table.with_columns(row=row).drop_nulls("row") for table in (self.reviews, self.mentions)
        )
        if newcomers is not None:
            new_reviews, new_mentions = _numbered(
                newcomers.reviews, newcomers.mentions(), asked, self.items, self.aspects
            )
            reviews = pl.concat([_without(reviews, new_reviews), new_reviews])
            mentions = pl.concat([_without(mentions, new_reviews), new_mentions])
        return replace(self, users=asked, reviews=reviews, mentions=mentions)

    def without(self, reviews: pl.DataFrame) -> Self:
        """This history as if those of its reviews had not been written."""
        kept, mentions = _without(self.reviews, reviews), _without(self.mentions, reviews)
        return replace(self, reviews=kept, mentions=mentions)

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns. The last column stands for every item outside the catalogue."""
        return len(self.users), len(self.items) + 1

    @property
    def ratings(self) -> pl.DataFrame:
        return self.reviews.select("row", "column", value="rating")

    def locate(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """`pairs` with a `row` and a `column`, less those whose user is not in this history."""
        return _located(pairs, self.users, self.items)

    def matrix(self, value: pl.Expr) -> csr_array:
        """A sparse user × item matrix with this value for each review."""
        values = self.reviews.with_columns(value=value.cast(pl.Float64))["value"].to_numpy()
        return csr_array((values, cells(self.reviews)), self.shape)


def _numbered(
    reviews: pl.DataFrame,
    mentions: pl.DataFrame,
    users: pl.DataFrame,
    items: pl.DataFrame,
    aspects: list[str],
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The `reviews` and `mentions` of a history, in an order that ignores the order of the file."""
    # The log odds of a helpful vote. Sites that count helpful votes alone have no votes against.
    votes = pl.col("helpful_votes").clip(lower_bound=0)
    against = (pl.col("total_votes") - votes).clip(lower_bound=0).fill_null(0)
    helpfulness = pl.when(votes + against > 0).then(votes.log1p() - against.log1p())
    reviews = _located(reviews.sort("user", "item"), users, items).select(
        "row", "column", "rating", pl.col("valence").cast(pl.Float64), helpfulness=helpfulness
    )
    aspect = _places(mentions["aspect"], pl.Series(aspects, dtype=pl.String))
    mentions = _located(mentions.with_columns(aspect=aspect).drop_nulls(), users, items)
    return reviews, mentions.select("row", "column", "aspect", "score")


def _located(pairs: pl.DataFrame, users: pl.DataFrame, items: pl.DataFrame) -> pl.DataFrame:
    row = _places(pairs["user"], users["user"])
    column = _places(pairs["item"], items["item"]).fill_null(len(items))
    return pairs.with_columns(row=row, column=column).drop_nulls("row")


def _places(names: pl.Series, known: pl.Series) -> pl.Series:
    """Where each name stands among the known ones; null if nowhere."""
    index = known.to_frame("name").with_row_index("place")
    asked = names.cast(pl.String).to_frame("name")
    found = asked.join(index, on="name", how="left", nulls_equal=True, maintain_order="left")
    return found["place"].cast(pl.Int64)


def _without(table: pl.DataFrame, reviews: pl.DataFrame) -> pl.DataFrame:
    return table.join(reviews, on=["row", "column"], how="anti", maintain_order="left")
