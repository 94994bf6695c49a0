"""What kind of reviewer a user is, and what kind an item draws or pleases."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from aspectra.recommend.arrays import Floats, Indices, cells, sums
from aspectra.recommend.history import History
from aspectra.recommend.part import EITHER_WAY, Part
from aspectra.recommend.signals.signal import Signal, reviewers

# In reviews. A habit moves every rating of the user's, and a slope is the noisiest to measure.
USER_SHRINKAGE, HABIT_SHRINKAGE, ITEM_SHRINKAGE, SLOPE_SHRINKAGE = 2, 8, 5, 100


@dataclass(frozen=True)
class Traits(Signal):
    """A trait is measured on each review, in standard deviations. A user's is their shrunk mean."""

    fame: Floats  # the log of each item's reviews
    centres: Floats  # each trait's mean
    spreads: Floats
    drawn: Floats  # trait × item: the shrunk mean of its reviews
    pleased: Floats  # trait × item: how its ratings rise with the user's trait

    @classmethod
    def learn(cls, history: History, seed: int) -> Self:
        fame = np.log1p(reviewers(history))
        traits = _traits(history, fame)
        known = [trait.drop_nulls().to_numpy() for trait in traits]
        centres = np.array([values.mean() if len(values) else 0 for values in known])
        spreads = np.array([values.std() if len(values) else 0 for values in known])
        spreads[spreads < 1e-6] = np.inf  # a trait that never varies is 0, not its rounding error
        scores = _standard(traits, centres, spreads)
        (rows, columns), (height, width) = cells(history.reviews), history.shape
        own = _means(rows, scores, height, USER_SHRINKAGE)
        drawn = _means(columns, scores, width, ITEM_SHRINKAGE)
        return cls(fame, centres, spreads, drawn, _slopes(history, own.T))

    def for_lists(self, history: History) -> dict[str, Part]:
        reason = "its appeal to customers who review as you do"
        return {
            name: Part(reason, csr_array(own[:, None]), self.drawn[[trait]])
            for trait, (name, own) in enumerate(self._own(history, USER_SHRINKAGE).items())
        }

    def for_ratings(self, history: History) -> dict[str, Part]:
        (height, width), parts = history.shape, {}
        habits = self._own(history, HABIT_SHRINKAGE)
        for trait, (name, own) in enumerate(self._own(history, USER_SHRINKAGE).items()):
            parts[f"{name} of both"] = Part(
                "its ratings from customers who review as you do",
                csr_array(own[:, None]),
                self.pleased[[trait]],
            )
            parts[f"{name} of the item"] = Part.by_item(
                "the kind of reviews that it draws", self.drawn[trait], height, EITHER_WAY
            )
            parts[f"{name} of the user"] = Part.by_user(
                "the kind of reviews that you write", habits[name], width, EITHER_WAY
            )
        return parts

    def _own(self, history: History, shrinkage: float) -> dict[str, Floats]:
        traits = _traits(history, self.fame)
        scores = _standard(traits, self.centres, self.spreads)
        means = _means(cells(history.reviews)[0], scores, len(history.users), shrinkage)
        return dict(zip(traits.columns, means, strict=True))


def _traits(history: History, fame: Floats) -> pl.DataFrame:
    return history.reviews.select(
        "valence",
        "helpfulness",
        "time",
        length=pl.col("length").log1p(),
        activity=pl.len().over("row").log(),
        rapture=(pl.col("rating") >= history.scale.high).cast(pl.Float64),
        fame=pl.lit(pl.Series(fame)).gather(pl.col("column")).replace(0, None),  # 0: not known
        generosity=pl.col("user_bias") + pl.col("residual"),
        quality="item_bias",
    )


def _standard(traits: pl.DataFrame, centres: Floats, spreads: Floats) -> Floats:
    """Trait × review. A trait that is not known is taken to be the usual."""
    scores: Floats = np.nan_to_num((traits.to_numpy() - centres) / spreads).T
    return scores


def _means(index: Indices, scores: Floats, size: int, shrinkage: float) -> Floats:
    totals = np.array([sums(index, trait, size) for trait in scores])
    return totals / (sums(index, None, size) + shrinkage)


def _slopes(history: History, users: Floats) -> Floats:
    """Trait × item: the shrunk slope of each item's residual ratings on its reviewers' traits."""
    reviewed, squares = history.matrix(pl.lit(1)), users**2
    evidence = reviewed.T @ squares
    usual = evidence.sum(axis=0) / max(len(history.reviews), 1)
    slopes = (
        history.matrix(pl.col("residual")).T @ users / (evidence + SLOPE_SHRINKAGE * usual + 1e-9)
    )
    return np.ascontiguousarray(slopes.T)
