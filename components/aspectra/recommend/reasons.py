"""Puts the parts of a score into words. A `pair` is the number of one user and item."""

import numpy as np
import polars as pl

from aspectra.recommend.arrays import Indices, cells, sums
from aspectra.recommend.part import Part
from aspectra.recommend.sparse import largest

BATCH_PAIRS = 10_000
MAX_DETAILS = 3  # the factors of a reason that are named; the others are added together
NEGLIGIBLE = 0.001  # of the score's largest part: less is no ground for a recommendation
MINOR = 0.2  # of the first ground: a second that is worth less goes unsaid
ROUNDING = 1e-14


def account(parts: list[Part], pairs: pl.DataFrame) -> pl.DataFrame:
    """For each `row` and `column` in order, the `grounds` of its score and the `parts` of it.

    The grounds are the one or two reasons that raise the score most, or null if none does.
    """
    by_reason: dict[str, list[Part]] = {}
    for part in parts:
        by_reason.setdefault(part.reason, []).append(part)
    accounts = []
    for batch in list(pairs.iter_slices(BATCH_PAIRS)) or [pairs]:
        shares = pl.concat(_shares(alike, *cells(batch)) for alike in by_reason.values())
        accounts.append(
            batch.select("row")
            .with_row_index("pair")
            .join(_grounds(shares), on="pair", how="left")
            .join(_itemised(shares), on="pair", how="left")
            .sort("pair")
            .select("grounds", pl.col("parts").fill_null([]))
        )
    return pl.concat(accounts)


def _shares(alike: list[Part], rows: Indices, columns: Indices) -> pl.DataFrame:
    """One reason's `total` for each `pair`, split by `detail` into `value`s, largest first."""
    totals = np.sum([part.at(rows, columns) for part in alike], axis=0)
    named = _details(alike, rows, columns)
    pair = named["pair"].to_numpy()
    rest = pl.DataFrame({"value": totals - sums(pair, named["value"].to_numpy(), len(rows))})
    rest = rest.with_row_index("pair").select(
        "pair", detail=pl.when(pl.col("pair").is_in(pair)).then(pl.lit("the rest")), value="value"
    )
    return (
        pl.concat([named, rest])
        .filter(pl.col("value").abs() > ROUNDING)
        .with_columns(
            total=pl.lit(pl.Series(totals)).gather(pl.col("pair")),
            reason=pl.lit(alike[0].reason),
            ranks=any(part.ranks for part in alike),
        )
    )


def _details(alike: list[Part], rows: Indices, columns: Indices) -> pl.DataFrame:
    """The factors that give each pair most. Parts with one reason have the same details or none."""
    detailed = [(part, part.details) for part in alike if part.details is not None]
    if not detailed:
        return pl.DataFrame(schema={"pair": pl.UInt32, "detail": pl.String, "value": pl.Float64})
    names = detailed[0][1]
    products = [part.by_factor(rows, columns) for part, _ in detailed]
    for product in products:
        product.resize(len(rows), len(names))
    best = largest(sum(products[1:], products[0]).maximum(0), MAX_DETAILS).tocoo()
    named = pl.DataFrame(
        {"pair": best.row.astype(np.uint32), "detail": names.gather(best.col), "value": best.data}
    )
    return named.sort("pair", "value", descending=[False, True], maintain_order=True)


def _itemised(shares: pl.DataFrame) -> pl.DataFrame:
    reason = pl.format("{} ({})", "reason", "detail").fill_null(pl.col("reason"))
    parts = shares.select("pair", parts=pl.struct(reason=reason, value="value"))
    return parts.group_by("pair").agg("parts")


def _grounds(shares: pl.DataFrame) -> pl.DataFrame:
    total = pl.col("total")
    phrase = pl.format("{} (notably {})", "reason", "detail").fill_null(pl.col("reason"))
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
