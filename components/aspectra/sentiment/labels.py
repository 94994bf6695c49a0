"""What classifiers learn from: the `label` column, else ratings, else the dictionary."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
import polars as pl

from aspectra.data.scale import Scale
from aspectra.data.table import documents
from aspectra.errors import InputError
from aspectra.sentiment.classes import NEGATIVE, NEUTRAL, POLAR_CLASSES, POSITIVE
from aspectra.sentiment.lexicon import DICTIONARY
from aspectra.storage import Stored

MAX_CLASSES = 50
# How far from 0 a signed rating or the dictionary's balance must be to take a side. 3 stars of 5,
# and 5 or 6 of 10, fall short.
CLEAR = 0.25


@dataclass(frozen=True)
class Labeller(Stored):
    source: Literal["label", "rating", "lexicon"]
    classes: list[str]
    scale: Scale | None

    @classmethod
    def fit(cls, reviews: pl.DataFrame, scale: Scale) -> Self:
        written = _with_text(reviews)
        if classes := written["label"].drop_nulls().unique().sort().to_list():
            if len(classes) > MAX_CLASSES:
                raise InputError(
                    f"The label column has {len(classes):,} different values, and sentiment can "
                    f"have {MAX_CLASSES}. Rename the column if it is not the reviews' sentiment."
                )
            return cls("label", classes, None)
        if written["rating"].count():
            return cls("rating", POLAR_CLASSES, scale)
        return cls("lexicon", POLAR_CLASSES, None)

    def labels(self, reviews: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
        """`review` and `label`, for the reviews that have both a text and a label."""
        written = _with_text(reviews)
        if self.source == "label":
            label = pl.col("label")
        elif self.scale:
            label = _polar_class(self.scale.signed(pl.col("rating")))
        else:
            praise, blame = DICTIONARY.weigh(written, tokens).T
            label = _polar_class(pl.lit(pl.Series(np.tanh(praise - blame))))
        return written.select("review", label=label).drop_nulls()


def _with_text(reviews: pl.DataFrame) -> pl.DataFrame:
    return reviews.join(documents(reviews), on="review", how="semi", maintain_order="left")


def _polar_class(signed: pl.Expr) -> pl.Expr:
    return (
        pl.when(signed > CLEAR)
        .then(pl.lit(POSITIVE))
        .when(signed < -CLEAR)
        .then(pl.lit(NEGATIVE))
        .when(signed.is_not_null())
        .then(pl.lit(NEUTRAL))
    )
