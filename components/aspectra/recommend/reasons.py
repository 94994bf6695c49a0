"""Puts the parts of a score into words. A `pair` is the number of one user and item."""

import numpy as np
import polars as pl

from aspectra.recommend.arrays import Indices
from aspectra.recommend.part import Part

MAX_DETAILS = 3  # the factors of a part that are named; the others are added together
NEGLIGIBLE = 0.001  # of the score's largest part: less is no ground for a recommendation
MINOR = 0.2  # of the first ground: a second that is worth less goes unsaid


def shares(part: Part, rows: Indices, columns: Indices) -> pl.DataFrame:
    """A part's `total` for each `pair`, split by `detail` into `value`s, largest first."""
    totals = pl.DataFrame({"total": part.at(rows, columns)}).with_row_index("pair")
    if part.details is None:
        split = totals.select("pair", detail=pl.lit(None, pl.String), value="total")
    else:
        products = part.by_factor(rows, columns).tocoo()
        factors = pl.DataFrame(
            {"pair": products.row.astype(np.uint32), "factor": products.col, "value": products.data}
        ).sort("pair", "value", "factor", descending=[False, True, False])
        is_named = pl.int_range(pl.len()).over("pair") < MAX_DETAILS
        detail = pl.lit(part.details).gather(pl.col("factor"))
        named = factors.filter(is_named).select("pair", detail=detail, value="value")
        rest = factors.filter(~is_named).group_by("pair").agg("value")
        others = rest.select("pair", detail=pl.lit("the rest"), value=pl.col("value").list.sum())
        split = pl.concat([named, others])
    return (
        split.filter(pl.col("value") != 0)
        .join(totals, on="pair", maintain_order="left")
        .with_columns(reason=pl.lit(part.reason), ranks=part.ranks)
    )


def itemised(shares: pl.DataFrame) -> pl.DataFrame:
    """Each pair's `parts`: a list of every share's reason and value."""
    reason = pl.format("{} ({})", "reason", "detail").fill_null(pl.col("reason"))
    parts = shares.select("pair", parts=pl.struct(reason=reason, value="value"))
    return parts.group_by("pair").agg("parts")


def grounds(shares: pl.DataFrame) -> pl.DataFrame:
    """Each pair's `grounds`: the one or two reasons that raise its score most."""
    total = pl.col("total")
    phrase = pl.format("{} (above all {})", "reason", "detail").fill_null(pl.col("reason"))
    return (
        shares.unique(["pair", "reason"], keep="first", maintain_order=True)
        .filter("ranks", total > NEGLIGIBLE * total.abs().max().over("pair"))
        .filter(total >= MINOR * total.max().over("pair"))
        .sort("pair", "total", descending=[False, True], maintain_order=True)
        .select("pair", grounds=phrase)
        .group_by("pair")
        .agg("grounds")
        .with_columns(pl.col("grounds").list.head(2).list.join(" and for "))
    )
