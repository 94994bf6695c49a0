"""A version's models as they were evaluated, kept so that a later version can be compared."""

from dataclasses import dataclass

import polars as pl

from aspectra.bundle import TextModels
from aspectra.data.scale import Scale
from aspectra.recommend.recommender import Recommender
from aspectra.storage import Stored


@dataclass(frozen=True)
class Contender(Stored):
    queries: list[str]
    seen: pl.DataFrame  # the `key` of each review that its models learned from or were chosen on
    scale: Scale
    text: TextModels | None
    recommenders: dict[str, Recommender]  # for `rating` and `ranking`, or none
