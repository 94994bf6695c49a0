"""Which aspect a term belongs to: its seed's, or that of the seeds nearest to it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from aspectra.aspects.lookup import Lookup, Matrix, positions, totals
from aspectra.aspects.space import Space
from aspectra.storage import Stored

NEIGHBOURS = 5
NEAR, VERY_NEAR = 0.3, 0.7  # similarities at which a word starts to follow seeds, and wholly does
SEED = 2.0  # what a seed counts for, beside a word very near to one
MODIFIER = 0.3  # what a term's other words count for, beside its head


def votes(aspects: pl.Series, names: list[str]) -> Matrix:
    """One row for each of `aspects`, with a 1 under its name."""
    return np.eye(len(names))[positions(aspects, pl.Series(names))]


@dataclass(frozen=True)
class TermAspects(Stored):
    known: Lookup  # stems × aspects; a row adds up to how sure it is

    @classmethod
    def fit(cls, seeds: pl.DataFrame, names: list[str], space: Space) -> Self:
        seeded = votes(seeds["aspect"], names)
        others = space.stems.filter(~space.stems.is_in(seeds["stem"].implode()))
        borrowed, nearness = space.borrow(others, seeds["stem"], seeded, NEIGHBOURS)
        borrowed *= np.interp(nearness, [NEAR, VERY_NEAR], [0, 1])
        stems = pl.concat([seeds["stem"], others])
        return cls(Lookup.of(stems, np.vstack([SEED * seeded, borrowed])))

    def evidence(self, pairs: pl.DataFrame) -> Matrix:
        """Pairs × aspects, all zeros for a pair with no term or an unknown one."""
        stems, head = pl.col("stems"), pl.col("head")
        keys = pairs.select(
            head,
            whole=pl.when(stems.list.len() > 1).then(stems.list.join("")),
            ending=head.str.extract(r".(\p{Han})$"),  # a Chinese word's own head: 龙井茶 is a 茶
        )
        words = pairs.select(stems, head, row=pl.int_range(pl.len())).explode("stems")
        words = words.filter(stems != head)
        others = totals(words["row"].to_numpy(), self.known[words["stems"]], len(pairs))
        return (
            SEED * self.known[keys["whole"]]
            + self.known[keys["head"]]
            + MODIFIER * (self.known[keys["ending"]] + others)
        )
