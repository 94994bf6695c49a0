"""Feedback as the numbers that models compute with: a user is a row, and an item a column."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, Self

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from aspectra.data.scale import Scale
from aspectra.errors import InputError
from aspectra.recommend.arrays import Floats, cells, sums
from aspectra.storage import Stored

if TYPE_CHECKING:
    from aspectra.recommend.feedback import Feedback

DAY = 86_400  # seconds

Side = Literal["row", "column"]  # users, or items


@dataclass(frozen=True)
class History(Stored):
    """What some users rated and said, without their sentences.

    A model is fitted on the history of all its users, and is asked with the history of a few.
    """

    users: pl.DataFrame  # user
    items: pl.DataFrame  # item, name: most reviewed first
    aspects: list[str]
    words: pl.DataFrame  # stem, word
    # row, column, rating, valence, length, words (their places), helpfulness, time (in days)
    reviews: pl.DataFrame
    mentions: pl.DataFrame  # row, column, aspect (its place in `aspects`), score from −1 to 1
    scale: Scale

    @classmethod
    def of(cls, feedback: "Feedback") -> Self:
        users = feedback.reviews.select("user").unique().sort("user")
        items, mentions = feedback.catalogue(), feedback.mentions()
        aspects = mentions["aspect"].unique().sort().to_list()
        words = feedback.vocabulary()
        tables = _numbered(feedback, mentions, users, items, aspects, words)
        return cls(users, items, aspects, words, *tables, feedback.scale)

    def select(self, users: pl.Series, newcomers: "Feedback | None" = None) -> Self:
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
                newcomers, newcomers.mentions(), asked, self.items, self.aspects, self.words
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

    def known_items(self, items: pl.Series) -> pl.Series:
        """The distinct items in order. One outside the catalogue is refused."""
        asked = items.cast(pl.String).unique(maintain_order=True)
        unknown = asked.filter(_places(asked, self.items["item"]).is_null())
        if len(unknown):
            raise InputError(
                f"The model has no review of the item {unknown[0]}. "
                "Give its id as it stands in the item column."
            )
        return asked

    def matrix(self, value: pl.Expr) -> csr_array:
        """A sparse user × item matrix with this value for each review."""
        values = self.reviews.with_columns(value=value.cast(pl.Float64))["value"].to_numpy()
        return csr_array((values, cells(self.reviews)), self.shape)

    def word_counts(self, side: Side) -> csr_array:
        """User or item × word: how many of their reviews hold it."""
        words = self.reviews["words"]
        index = self.reviews[side].to_numpy().repeat(words.list.len().to_numpy())
        places = words.explode().drop_nulls().to_numpy()
        return csr_array(
            (np.ones(len(index)), (index, places)), (self._size(side), len(self.words))
        )

    def by_aspect(self, side: Side, values: ArrayLike = 1) -> Floats:
        """User or item × aspect: the sum of a value for each of their mentions."""
        size, width = self._size(side), len(self.aspects)
        index = (self.mentions[side] * width + self.mentions["aspect"]).to_numpy()
        return sums(index, np.broadcast_to(values, index.shape), size * width).reshape(size, width)

    def _size(self, side: Side) -> int:
        return self.shape[side == "column"]


def _numbered(
    feedback: "Feedback",
    mentions: pl.DataFrame,
    users: pl.DataFrame,
    items: pl.DataFrame,
    aspects: list[str],
    vocabulary: pl.DataFrame,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The `reviews` and `mentions` of a history, in an order that ignores the order of the file."""
    # The log odds of a helpful vote. Sites that count helpful votes alone have no votes against.
    votes = pl.col("helpful_votes").clip(lower_bound=0)
    against = (pl.col("total_votes") - votes).clip(lower_bound=0).fill_null(0)
    helpfulness = pl.when(votes + against > 0).then(votes.log1p() - against.log1p())
    known = feedback.words.join(vocabulary.select("stem").with_row_index("words"), on="stem")
    words = known.group_by("review").agg(pl.col("words").sort())
    reviews = feedback.reviews.join(words, on="review", how="left").sort("user", "item")
    reviews = _located(reviews, users, items).select(
        "row",
        "column",
        "rating",
        pl.col("valence").cast(pl.Float64),
        "length",
        pl.col("words").fill_null([]),
        helpfulness=helpfulness,
        time=pl.col("time").dt.epoch("s") / DAY,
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
