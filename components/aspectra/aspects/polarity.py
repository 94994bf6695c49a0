"""How positive an opinion is: from the word lists, and from the ratings that go with its word."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from aspectra.storage import Stored

SHRINKAGE = 10


@dataclass(frozen=True)
class Polarity(Stored):
    words: pl.DataFrame  # language, stem, value

    @classmethod
    def fit(cls, pairs: pl.DataFrame, ratings: pl.DataFrame) -> Self:
        rated = pairs.drop_nulls("stem").join(ratings, "review", maintain_order="left")
        signed = rated["signed"].to_numpy()
        # Whole numbers, whose sum does not depend on its order.
        gaps = np.round(1000 * (signed - signed.sum() / max(len(signed), 1))).astype(np.int64)
        words = (
            rated.with_columns(gap=pl.Series(gaps) * pl.col("weight").sign().cast(pl.Int64))
            .group_by("language", "stem")
            .agg(value=0.3 + 3 * pl.sum("gap") / 1000 / (pl.len() + SHRINKAGE))
        )
        return cls(words.sort("language", "stem"))

    def scores(self, pairs: pl.DataFrame) -> pl.Series:
        rows = pairs.join(self.words, ["language", "stem"], "left", maintain_order="left")
        value = (
            pl.when(pl.col("prior") != 0).then("prior").otherwise(pl.col("value").fill_null(0.3))
        )
        score = (value * pl.col("weight").fill_null(1)).cast(pl.Float64).clip(-1, 1).round(3)
        return rows.select(score=score)["score"]
