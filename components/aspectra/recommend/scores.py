"""Some users' scores for every item, kept as their parts. Lists and explanations both read them."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from aspectra.errors import InputError
from aspectra.recommend.arrays import Indices, cells
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.ranking import top


@dataclass(frozen=True)
class Scores:
    history: History  # of those users alone
    parts: list[Part]
    newcomers: Feedback | None  # the reviews that came with the question

    def lists(
        self,
        k: int,
        exclude: pl.DataFrame | None = None,
        allowed: pl.Series | None = None,
        excluded: pl.Series | None = None,
    ) -> pl.DataFrame:
        """`user`, `item`, `rank` and `score`: the best `k` items for each user.

        Items that a user reviewed and pairs in `exclude` are left out, even if a list then falls
        short. So are, for everyone, the items that are `excluded` or not `allowed`. Of items with
        equal scores, the more reviewed comes first.
        """
        history = self.history
        barred = history.reviews.select("row", "column")
        if exclude is not None:
            barred = pl.concat([barred, history.locate(exclude).select("row", "column")])
        taken = csr_array((np.ones(len(barred)), cells(barred)), history.shape)
        withheld = _withheld(history.items["item"], allowed, excluded)
        return top(self.parts, k, taken, withheld).select(
            user=pl.lit(history.users["user"]).gather(pl.col("row")),
            item=pl.lit(history.items["item"]).gather(pl.col("column")),
            rank=pl.col("row").cum_count().over("row").cast(pl.Int64),
            score="score",
        )


def _withheld(
    catalogue: pl.Series, allowed: pl.Series | None, excluded: pl.Series | None
) -> Indices:
    """The columns that no list may hold. Ids outside the catalogue are of no consequence."""

    def among(items: pl.Series) -> pl.Series:
        return catalogue.is_in(items.cast(pl.String).implode())

    offered = among(catalogue if allowed is None else allowed)
    if excluded is not None:
        offered &= ~among(excluded)
    if not offered.any():
        raise InputError("No item that the model knows is both allowed and not excluded.")
    return np.flatnonzero(~np.append(offered.to_numpy(), False))  # the last stands for no one item
