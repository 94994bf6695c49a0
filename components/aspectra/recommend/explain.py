"""Says why each item is on a list: the parts of its score, and what its reviewers say."""

from dataclasses import dataclass
from typing import Self

import polars as pl

from aspectra.recommend import reasons
from aspectra.recommend.arrays import cells
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.recommender import Recommender
from aspectra.storage import Stored

BATCH_ROWS = 20_000


@dataclass(frozen=True)
class Explainer(Stored):
    names: pl.DataFrame  # item, name
    verdicts: pl.DataFrame  # item, aspect, and how many of its reviews praise and fault that

    @classmethod
    def fit(cls, feedback: Feedback) -> Self:
        score = pl.col("score")
        verdicts = (
            feedback.mentions()
            .filter(score != 0)
            .group_by("item", "aspect")
            .agg(praise=(score > 0).sum(), fault=(score < 0).sum())
        )
        return cls(feedback.catalogue(), verdicts.sort("item", "aspect"))

    def explain(
        self, model: Recommender, lists: pl.DataFrame, newcomers: Feedback | None = None
    ) -> pl.DataFrame:
        """`lists` with `why`, a sentence, and `parts`, the reasons and values that make `score`."""
        history = model.history.select(lists["user"], newcomers)
        parts, interests = model.parts(history), _interests(history)
        pairs = history.locate(lists.select("user", "item"))
        batches = list(pairs.iter_slices(BATCH_ROWS)) or [pairs]
        explained = pl.concat(self._explain(batch, parts, interests) for batch in batches)
        return lists.with_columns(explained)

    def _explain(
        self, pairs: pl.DataFrame, parts: list[Part], interests: pl.DataFrame
    ) -> pl.DataFrame:
        pairs = pairs.with_row_index("pair")
        shares = pl.concat(reasons.shares(part, *cells(pairs)) for part in parts)
        why = pl.format(
            "{} is {}{}.",
            pl.coalesce("name", "item"),
            ("recommended for " + pl.col("grounds")).fill_null("among the best of what is left"),
            ("; " + pl.col("verdict")).fill_null(""),
        )
        return (
            pairs.join(self.names, on="item", how="left")
            .join(reasons.grounds(shares), on="pair", how="left")
            .join(reasons.itemised(shares), on="pair", how="left")
            .join(self._verdict(pairs, interests), on="pair", how="left")
            .sort("pair")
            .select(why=why, parts=pl.col("parts").fill_null([]))
        )

    def _verdict(self, pairs: pl.DataFrame, interests: pl.DataFrame) -> pl.DataFrame:
        """What each item's reviewers say on one aspect, be it good or bad.

        It is an aspect that the user writes about more than others do (TF-IDF), and on which the
        item has many opinions. Failing any, it is the one on which the item has the most.
        """
        opinions = pl.col("praise") + pl.col("fault")
        rarity = (opinions.sum() / opinions.sum().over("aspect")).log1p()
        verdicts = self.verdicts.with_columns(opinions=opinions, weight=rarity * opinions.log1p())
        relevance = pl.col("wrote").fill_null(0) * pl.col("weight")
        chosen = (
            pairs.join(verdicts, on="item")
            .join(interests, on=["row", "aspect"], how="left")
            .filter(relevance == relevance.max().over("pair"))
            .sort("pair", "opinions", "aspect", descending=[False, True, False])
            .unique("pair", keep="first")
        )
        yours = ", which you mention in " + _counted("wrote", "no review", "review", "reviews")
        verdict = pl.format(
            "on {}{}, {} it and {} it",
            "aspect",
            yours.fill_null(""),
            _counted("praise", "no reviewer praises", "reviewer praises", "reviewers praise"),
            _counted("fault", "none faults", "faults", "fault"),
        )
        return chosen.select("pair", verdict=verdict)


def _interests(history: History) -> pl.DataFrame:
    """`row`, `aspect`, and in how many reviews that user `wrote` about it."""
    name = pl.lit(pl.Series(history.aspects, dtype=pl.String)).gather(pl.col("aspect"))
    return history.mentions.group_by("row", "aspect").len("wrote").with_columns(aspect=name)


def _counted(column: str, none: str, one: str, many: str) -> pl.Expr:
    count = pl.col(column)
    return (
        pl.when(count == 0)
        .then(pl.lit(none))
        .when(count == 1)
        .then(pl.lit(f"1 {one}"))
        .otherwise(pl.format(f"{{}} {many}", count))
    )
