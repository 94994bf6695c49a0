"""Gives each pair an aspect: by its term, or else by its opinion word."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from aspectra.aspects.opinions import GENERAL
from aspectra.aspects.space import Space
from aspectra.storage import Stored

NEIGHBOURS = 3
MIN_NEARNESS = 0.3
MIN_SHARE = 0.7


@dataclass(frozen=True)
class Namer(Stored):
    """One language's aspects."""

    terms: pl.DataFrame  # head, aspect
    cues: pl.DataFrame  # stem, aspect, kind

    @classmethod
    def fit(cls, pairs: pl.DataFrame, space: Space, seeds: pl.DataFrame) -> Self:
        named = seeds.filter(kind="term")
        names = np.array(sorted({GENERAL, *seeds["aspect"]}))
        votes = (named["aspect"].to_numpy()[:, None] == names).astype(float)
        borrowed, nearness = space.borrow(space.stems, named["stem"], votes, NEIGHBOURS)
        near = pl.DataFrame({"stem": space.stems, "aspect": pl.Series(names[borrowed.argmax(1)])})
        terms = pl.concat([named.select("stem", "aspect"), near.filter(nearness >= MIN_NEARNESS)])
        terms = terms.unique("stem", keep="first", maintain_order=True).rename({"stem": "head"})
        usual = (
            pairs.drop_nulls("stem")
            .join(terms, "head")
            .group_by("stem", "aspect")
            .len()
            .filter(pl.col("len") >= MIN_SHARE * (pl.sum("len").over("stem") + 2))
            .select("aspect", "stem", kind=pl.lit("cues"))
        )
        cues = pl.concat([seeds, usual.sort("stem")])
        return cls(terms, cues.unique("stem", keep="first", maintain_order=True))

    def aspects(self, pairs: pl.DataFrame) -> pl.Series:
        rows = pairs.join(self.terms, "head", "left", maintain_order="left").join(
            self.cues.rename({"aspect": "cued"}), "stem", "left", maintain_order="left"
        )
        always = pl.when(kind="always").then("cued")
        return rows.select(aspect=pl.coalesce(always, "aspect", "cued", pl.lit(GENERAL)))["aspect"]
