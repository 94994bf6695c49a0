"""What a recommender learns from: who rated what, and what they said about it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Self

import polars as pl

from aspectra.data.scale import Scale
from aspectra.recommend.history import History
from aspectra.text.tokens import TOKENS

MIN_RETURNING_USERS = 50
MAX_WORDS = 30_000
MAX_USES = 12_000_000  # of words by reviews; in a huge corpus, each review gives its first few
NEEDED = ("user", "item", "rating")


@dataclass(frozen=True)
class Feedback:
    reviews: pl.DataFrame  # the review table, `valence` and `length`; one for a user and item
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
        tokens: Iterable[pl.DataFrame] = (),
    ) -> Self:
        """Keeps the reviews with a user, an item and a rating; of repeated ones, the latest.

        Only the hybrids and the search for similar items read `tokens`, which come in batches
        of whole reviews.
        """
        latest = (
            reviews.drop_nulls(NEEDED)
            .sort("time", maintain_order=True)
            .unique(["user", "item"], keep="last", maintain_order=True)
        )
        said = opinions.join(latest, on="review", how="semi", maintain_order="left")
        absent = tuple(name for name in NEEDED if not reviews[name].count())
        found = [_words(batch, latest) for batch in chain([TOKENS.to_frame()], tokens)]
        words, lengths = map(pl.concat, zip(*found, strict=True))
        latest = latest.join(lengths, on="review", how="left", maintain_order="left")
        return cls(latest.with_columns(pl.col("length").fill_null(0)), said, scale, absent, words)

    @cached_property
    def history(self) -> History:
        return History.of(self)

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


def _words(tokens: pl.DataFrame, reviews: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The `words` of these reviews, and each one's `length` in distinct stems."""
    words = (
        tokens.filter(~pl.col("stop"), pl.col("review").is_in(reviews["review"].implode()))
        .select("review", "stem", "word")
        .unique(["review", "stem"], keep="first", maintain_order=True)
    )
    first = pl.col("stem").cum_count().over("review") <= MAX_USES // max(len(reviews), 1)
    return words.filter(first), words.group_by("review").len("length")
