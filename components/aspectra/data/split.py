"""Puts each review in the train, validation or test part."""

from hashlib import blake2b
from typing import Annotated, Literal, Self

import numpy as np
import polars as pl
from pydantic import Field, model_validator

from aspectra.data.table import prose
from aspectra.errors import InputError
from aspectra.settings import Section

Part = Literal["train", "validation", "test"]


class SplitSettings(Section):
    by: Literal["hash", "time"]
    validation: Annotated[float, Field(gt=0)]
    test: Annotated[float, Field(gt=0)]

    @model_validator(mode="after")
    def _leave_rows_to_train_on(self) -> Self:
        if self.validation + self.test >= 1:
            raise ValueError("validation and test must add up to less than 1.")
        return self


def split(reviews: pl.DataFrame, settings: SplitSettings) -> pl.DataFrame:
    """`reviews` with their `part`, and a `key` that names the same review in any later export."""
    keyed = reviews.with_columns(key=_keys(reviews))
    if settings.by == "hash":
        position = pl.col("key") / 2.0**64
    elif reviews["time"].count():
        # A row with no time cannot be shown to be late, so it trains.
        position = ((pl.col("time").rank("min") - 1) / pl.col("time").count()).fill_null(0)
    else:
        raise InputError("split.by is time, but no review has a time. Set split.by to hash.")
    part = (
        pl.when(position >= 1 - settings.test)
        .then(pl.lit("test"))
        .when(position >= 1 - settings.test - settings.validation)
        .then(pl.lit("validation"))
        .otherwise(pl.lit("train"))
    )
    return keyed.with_columns(part=part)


def _keys(reviews: pl.DataFrame) -> pl.Series:
    """A hash of (user, item), or of the text where an id is missing.

    polars' own hash may change between its releases, which would move test rows into training.
    """
    pair = pl.concat_str("user", "item", separator="\x1f")
    names = reviews.select(pl.coalesce(pair, prose())).to_series()
    digests = b"".join(blake2b(name.encode(), digest_size=8).digest() for name in names)
    return pl.Series(np.frombuffer(digests, dtype="<u8"))
