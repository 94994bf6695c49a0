"""How each item does on each aspect, and how much each user minds it."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl

from aspectra.recommend.arrays import Floats
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.history import History
from aspectra.recommend.preferences import Preferences
from aspectra.storage import Stored

SHRINKAGE = 3  # opinions that it takes to move an item's score halfway from the usual


@dataclass(frozen=True)
class Profiles(Stored):
    history: History
    preferences: Preferences
    usual_requirement: Floats  # on each aspect, among the users who wrote about it
    verdicts: pl.DataFrame  # what `of_items` returns, for the whole catalogue
    praise: pl.DataFrame  # item, quote: its best praise, on any aspect or on none

    @classmethod
    def fit(cls, feedback: Feedback, said: pl.DataFrame) -> Self:
        """`said` has the `quotes` of its reviews."""
        history = feedback.history
        history = replace(
            history, reviews=history.reviews.with_columns(pl.col("words").list.head(0))
        )
        preferences = Preferences.fit(history, SHRINKAGE)
        wrote = history.by_aspect("row") > 0
        usual = (preferences.requirement(history) * wrote).sum(axis=0) / wrote.sum(axis=0)
        praise = said.filter("praises").unique("item", keep="first").select("item", "quote")
        verdicts = _verdicts(history, preferences, said)
        return cls(history, preferences, usual, verdicts, praise.sort("item"))

    def of_items(self, items: pl.Series) -> pl.DataFrame:
        """A row for each aspect that an item's reviews mention, the most mentioned first.

        `score` runs from 1 to 5, beside the `usual` one of all items. `mentions`, `praise` and
        `fault` count reviews, and `quote` is a sentence from the larger side.
        """
        asked = self.history.known_items(items).to_frame("item")
        return asked.join(self.verdicts, on="item", maintain_order="left_right")

    def of_users(self, users: pl.Series, newcomers: Feedback | None = None) -> pl.DataFrame:
        """A row for each aspect that a user's reviews mention, the one they mind most first.

        `concern` and `requirement` are PORE's, and `weight` is their product as a share of 1. A
        user is `demanding` who has faulted the aspect, and requires more of it than is usual.
        """
        history, preferences = self.history.select(users, newcomers), self.preferences
        requirement = preferences.requirement(history)
        faults = history.by_aspect("row", history.mentions["score"].to_numpy() < 0)
        table = _mentioned(
            history.users["user"],
            history.aspects,
            history.by_aspect("row"),
            concern=preferences.concern(history),
            requirement=requirement,
            weight=preferences.weights(history),
            demanding=(faults > 0) & (requirement > self.usual_requirement),
        )
        return table.sort("place", -pl.col("weight"), "aspect").drop("place")


def _verdicts(history: History, preferences: Preferences, said: pl.DataFrame) -> pl.DataFrame:
    scores = history.mentions["score"].to_numpy()
    table = _mentioned(
        history.items["item"],
        history.aspects,
        history.by_aspect("column"),
        praise=history.by_aspect("column", scores > 0).astype(np.int64),
        fault=history.by_aspect("column", scores < 0).astype(np.int64),
        score=preferences.quality,
        usual=np.broadcast_to(preferences.usual, preferences.quality.shape),
    )
    return (
        table.with_columns(praises=pl.col("praise") >= pl.col("fault"))
        .join(said, on=["item", "aspect", "praises"], how="left")
        .sort("place", -pl.col("mentions"), "aspect")
        .drop("place", "praises")
    )


def _mentioned(
    names: pl.Series, aspects: list[str], mentions: Floats, **measures: np.ndarray
) -> pl.DataFrame:
    """Arrays of name × aspect as one table, with a row wherever there are `mentions`."""
    place, aspect = where = np.nonzero(mentions)
    return pl.DataFrame(
        {
            "place": place,
            names.name: names.gather(place),
            "aspect": pl.Series(aspects, dtype=pl.String).gather(aspect),
            "mentions": mentions[where].astype(np.int64),
            **{name: measure[where] for name, measure in measures.items()},
        }
    )
