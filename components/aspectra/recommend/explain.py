"""Says why each item is on a list: the parts of its score, and what its reviewers say."""

from dataclasses import dataclass
from typing import Self

import polars as pl

from aspectra.recommend import reasons
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.profiles import Profiles
from aspectra.recommend.quotes import quotes
from aspectra.recommend.scores import Scores
from aspectra.storage import Stored

MAX_ASPECTS = 2


@dataclass(frozen=True)
class Explainer(Stored):
    """The first sentence of `why` gives the score's largest parts, and only it claims a cause.

    The others report on the aspects that the user minds, be the news good or bad.
    """

    profiles: Profiles

    @classmethod
    def fit(cls, feedback: Feedback, said: pl.DataFrame | None = None) -> Self:
        """Give the reviews' `quotes` as `said` if the feedback is too large to hold their text."""
        return cls(Profiles.fit(feedback, quotes(feedback) if said is None else said))

    def explain(self, scores: Scores, lists: pl.DataFrame) -> pl.DataFrame:
        """`lists` with `why`, in words, and `parts`, the reasons and values that make `score`."""
        history = scores.history
        pairs = history.locate(lists.select("user", "item")).with_row_index("pair")
        lead = pl.format(
            "{} is {}.",
            pl.coalesce("name", "item"),
            ("recommended for " + pl.col("grounds")).fill_null("among the best of what is left"),
        )
        report = pl.coalesce("report", pl.format("A reviewer writes: “{}”", "quote"))
        explained = (
            pairs.hstack(reasons.account(scores.parts, pairs))
            .join(history.items, on="item", how="left")
            .join(self._reports(pairs, scores.newcomers), on="pair", how="left")
            .join(self.profiles.praise, on="item", how="left")
            .sort("pair")
        )
        why = pl.concat_str(lead, report, separator=" ", ignore_nulls=True)
        return lists.with_columns(explained.select(why.alias("why"), "parts"))

    def _reports(self, pairs: pl.DataFrame, newcomers: Feedback | None) -> pl.DataFrame:
        """Each pair's `report` on its aspects, with a quote on the first.

        They are those that the user minds most, of the ones that the item's reviewers judge.
        Failing any, it is the one that the reviewers mention most.
        """
        judged = self.profiles.verdicts.filter(pl.col("praise") + pl.col("fault") > 0)
        # PORE's own weight would put a rare aspect, mentioned once, before the user's usual theme.
        interest = pl.col("mentions") * pl.col("concern").log1p() * (1 + pl.col("demanding"))
        minded = self.profiles.of_users(pairs["user"], newcomers).sort(-interest, "aspect")
        pairs = pairs.select("pair", "user", "item")
        own = (
            pairs.join(minded, on="user", maintain_order="left_right")
            .join(judged, on=["item", "aspect"], maintain_order="left")
            .filter(pl.int_range(pl.len()).over("pair") < MAX_ASPECTS)
        )
        others = pairs.join(own, on="pair", how="anti").join(
            judged.unique("item", keep="first"), on="item"
        )
        opening = (
            pl.when("demanding")
            .then(pl.format("You are demanding on {}: here", "aspect"))
            .when(~pl.col("demanding"))
            .then(pl.format("You care about {}: here", "aspect"))
            .otherwise(pl.format("On {},", "aspect"))
        )
        report = pl.format(
            "{} {} it and {} it.",
            opening,
            _counted("praise", "no reviewer praises", "reviewer praises", "reviewers praise"),
            _counted("fault", "none faults", "faults", "fault"),
        )
        quote = pl.when(pl.col("pair").is_first_distinct()).then(
            pl.format("One writes: “{}”", "quote")
        )
        return (
            pl.concat([own, others], how="diagonal")
            .with_columns(report=pl.concat_str(report, quote, separator=" ", ignore_nulls=True))
            .group_by("pair")
            .agg("report")
            .with_columns(pl.col("report").list.join(" "))
        )


def _counted(column: str, none: str, one: str, many: str) -> pl.Expr:
    count = pl.col(column)
    return (
        pl.when(count == 0)
        .then(pl.lit(none))
        .when(count == 1)
        .then(pl.lit(f"1 {one}"))
        .otherwise(pl.format(f"{{}} {many}", count))
    )
