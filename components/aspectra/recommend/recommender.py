"""The interface of every recommender, and the queries that they all answer in the same way."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from aspectra.errors import InputError
from aspectra.recommend.arrays import Indices, cells
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.ranking import top
from aspectra.settings import Section
from aspectra.storage import Stored


@dataclass(frozen=True)
class Recommender(Stored, ABC):
    """A model gives its `Settings`, `learn` and `parts`.

    It learns about items alone. What it needs of a user it works out from their history when it
    is asked, so a newcomer is served exactly as a user from training is.
    """

    Settings: ClassVar[type[Section]]
    predicts_ratings: ClassVar[bool]  # or else its scores only rank

    history: History  # what it was fitted on
    chosen: dict[str, Any]  # its settings

    @classmethod
    @abstractmethod
    def learn(cls, history: History, settings: Any, seed: int) -> Self:
        """The model fitted on this history."""

    @abstractmethod
    def parts(self, history: History) -> list[Part]:
        """The parts that add up to the scores of this history's users."""

    @classmethod
    def fit(cls, feedback: Feedback, settings: Section, seed: int) -> Self:
        with threadpool_limits(1):  # BLAS's last digits depend on its number of threads
            return cls.learn(feedback.history, settings, seed)

    def refit(self, feedback: Feedback, seed: int) -> Self:
        """This model with the settings that it has, fitted on other feedback."""
        return self.fit(feedback, self.Settings(**self.chosen), seed)

    def predict(self, pairs: pl.DataFrame, newcomers: Feedback | None = None) -> pl.DataFrame:
        """`user`, `item` and `prediction`, on the rating scale, for each row of `pairs`."""
        if not self.predicts_ratings:
            raise TypeError(f"{type(self).__name__} ranks items and predicts no ratings")
        history = self.history.select(pairs["user"], newcomers)
        rows, columns = cells(history.locate(pairs))
        scores = sum(part.at(rows, columns) for part in self.parts(history))
        prediction = np.clip(scores, history.scale.low, history.scale.high)
        return pairs.select("user", "item").with_columns(prediction=pl.Series(prediction))

    def recommend(
        self,
        users: pl.Series,
        k: int,
        exclude: pl.DataFrame | None = None,
        newcomers: Feedback | None = None,
        *,
        allowed: pl.Series | None = None,
        excluded: pl.Series | None = None,
    ) -> pl.DataFrame:
        """`user`, `item`, `rank` and `score`: the best `k` items for each distinct user.

        Items that a user reviewed and pairs in `exclude` are left out, even if a list then falls
        short. So are, for everyone, the items that are `excluded` or not `allowed`. Of items with
        equal scores, the more reviewed comes first.
        """
        history = self.history.select(users, newcomers)
        barred = history.reviews.select("row", "column")
        if exclude is not None:
            barred = pl.concat([barred, history.locate(exclude).select("row", "column")])
        taken = csr_array((np.ones(len(barred)), cells(barred)), history.shape)
        withheld = _withheld(history.items["item"], allowed, excluded)
        return top(self.parts(history), k, taken, withheld).select(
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
