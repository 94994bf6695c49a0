"""Says why each item is on a list: the parts of its score, and what its reviewers say."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from aspectra.recommend.feedback import Feedback
from aspectra.recommend.history import Indices, cells
from aspectra.recommend.part import Part
from aspectra.recommend.recommender import Recommender
from aspectra.storage import Stored

BATCH_ROWS = 20_000
MAX_DETAILS = 3  # the factors of a part that are named; the others are added together
MINOR = 0.2  # the sentence leaves out a second reason that is worth less of the first than this


@dataclass(frozen=True)
class Explainer(Stored):
    names: pl.DataFrame  # item, name
    verdicts: pl.DataFrame  # item, aspect, and how many reviews mention, praise and fault it
    interests: pl.DataFrame  # user, aspect, and in how many reviews they wrote about it

    @classmethod
    def fit(cls, feedback: Feedback) -> Self:
        mentions, score = feedback.mentions(), pl.col("score")
        verdicts = mentions.group_by("item", "aspect").agg(
            mention=pl.len(), praise=(score > 0).sum(), fault=(score < 0).sum()
        )
        return cls(feedback.catalogue(), verdicts.sort("item", "aspect"), _interests(mentions))

    def explain(
        self, model: Recommender, lists: pl.DataFrame, newcomers: Feedback | None = None
    ) -> pl.DataFrame:
        """`lists` with `why`, a sentence, and `parts`, the reasons and values that make `score`."""
        history = model.history.select(lists["user"], newcomers)
        parts = model.parts(history)
        interests = self.interests
        if newcomers is not None:
            interests = pl.concat([interests, _interests(newcomers.mentions())])

        pairs = history.locate(lists.select("user", "item"))
        batches = list(pairs.iter_slices(BATCH_ROWS)) or [pairs]
        return lists.hstack(pl.concat(self._explain(batch, parts, interests) for batch in batches))

    def _explain(
        self, pairs: pl.DataFrame, parts: list[Part], interests: pl.DataFrame
    ) -> pl.DataFrame:
        pairs = pairs.with_row_index("pair")
        shares = pl.concat(_shares(part, *cells(pairs)) for part in parts)
        why = pl.concat_str(
            pl.coalesce("name", "item"),
            pl.col("grounds").fill_null(" is among the best that are left"),
            "hearsay",
            pl.lit("."),
            ignore_nulls=True,
        )
        return (
            pairs.join(self.names, on="item", how="left")
            .join(_grounds(shares), on="pair", how="left")
            .join(self._hearsay(pairs, interests), on="pair", how="left")
            .join(_itemised(shares), on="pair", how="left")
            .sort("pair")
            .select(why=why, parts=pl.col("parts").fill_null([]))
        )

    def _hearsay(self, pairs: pl.DataFrame, interests: pl.DataFrame) -> pl.DataFrame:
        """What each item's reviews say on one aspect, be it good or bad.

        That is the aspect that the user writes about most, weighed by how seldom others do (TF-IDF);
        or else the one that the item's reviews mention most.
        """
        mention = pl.col("mention")
        rarity = (1 + mention.sum() / mention.sum().over("aspect")).log()
        chosen = (
            pairs.select("pair", "user", "item")
            .join(self.verdicts.with_columns(rarity=rarity), on="item")
            .filter(pl.col("praise") + pl.col("fault") > 0)
            .join(interests, on=["user", "aspect"], how="left")
            .with_columns(concern=pl.col("wrote").fill_null(0) * pl.col("rarity"))
            .filter(pl.col("concern") == pl.col("concern").max().over("pair"))
            .sort("pair", "mention", "aspect", descending=[False, True, False])
            .unique("pair", keep="first")
        )
        yours = pl.format(", which you mention in {}", _count("wrote", "review", "reviews"))
        hearsay = pl.format(
            "; on {}{}, {} it and {} it",
            "aspect",
            yours.fill_null(""),
            _count("praise", "reviewer praises", "reviewers praise"),
            _count("fault", "faults", "fault"),
        )
        return chosen.select("pair", hearsay=hearsay)


def _interests(mentions: pl.DataFrame) -> pl.DataFrame:
    return mentions.group_by("user", "aspect").len("wrote").sort("user", "aspect")


def _shares(part: Part, rows: Indices, columns: Indices) -> pl.DataFrame:
    """A part's `total` for each `pair`, split by `detail` into `value`s, largest first."""
    totals = pl.DataFrame({"total": part.at(rows, columns)}).with_row_index("pair")
    if part.details is None:
        shares = totals.select("pair", detail=pl.lit(None, pl.String), value="total")
    else:
        products = part.by_factor(rows, columns).tocoo()
        factors = pl.DataFrame(
            {"pair": products.row.astype(np.uint32), "factor": products.col, "value": products.data}
        ).sort("pair", "value", "factor", descending=[False, True, False])
        is_named = pl.int_range(pl.len()).over("pair") < MAX_DETAILS
        detail = pl.lit(part.details).gather(pl.col("factor"))
        named = factors.filter(is_named).select("pair", detail.alias("detail"), "value")
        rest = factors.filter(~is_named).group_by("pair").agg("value")
        others = rest.select("pair", detail=pl.lit("others"), value=pl.col("value").list.sum())
        shares = pl.concat([named, others])
    return (
        shares.filter(pl.col("value") != 0)
        .join(totals, on="pair", maintain_order="left")
        .with_columns(reason=pl.lit(part.reason), ranks=part.ranks)
    )


def _itemised(shares: pl.DataFrame) -> pl.DataFrame:
    reason = pl.format("{} ({})", "reason", "detail").fill_null(pl.col("reason"))
    return (
        shares.select("pair", parts=pl.struct(reason=reason, value="value")).group_by("pair").all()
    )


def _grounds(shares: pl.DataFrame) -> pl.DataFrame:
    """The one or two reasons that raise each pair's score most, each with its largest detail."""
    total = pl.col("total")
    phrase = pl.format("{} (above all {})", "reason", "detail").fill_null(pl.col("reason"))
    reasons = (
        shares.filter("ranks", total > 0)
        .unique(["pair", "reason"], keep="first", maintain_order=True)
        .filter(total >= MINOR * total.max().over("pair"))
        .sort("pair", "total", descending=[False, True], maintain_order=True)
        .select("pair", phrase=phrase)
        .group_by("pair")
        .all()
    )
    both = pl.col("phrase").list.head(2).list.join(" and for ")
    return reasons.select("pair", grounds=" is recommended for " + both)


def _count(column: str, one: str, many: str) -> pl.Expr:
    words = pl.when(pl.col(column) == 1).then(pl.lit(one)).otherwise(pl.lit(many))
    return pl.format("{} {}", column, words)
