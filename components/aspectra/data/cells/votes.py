"""Votes on a review: `13`, `[13, 14]`, `13/14` or `13 of 14 people found this helpful`."""

import polars as pl

from aspectra.data.cells.spelling import by_value, number, whole

COUNT = r"\d(?:[\d,.]*\d)?"
PAIRS = (
    r"^[\[(]\s*(?<votes>[\d.]+)\s*[,; ]\s*(?<total>[\d.]+)\s*[\])]$",
    rf"^(?<votes>{COUNT})\s*(?:\n|/|of|out of|من)\s*(?<total>{COUNT})\D*$",
)
WORDED = rf"^\D*?({COUNT})\D*$"
HELPFUL = r"helpful|useful|like|vote|有用|有帮助|赞|مفيد|إعجاب"
SHORTENED = {"k": 1_000, "千": 1_000, "万": 10_000}


def votes(cells: pl.Series) -> pl.DataFrame:
    """`votes`, and `total` where the cell says how many voted."""
    return by_value(cells, _votes)


def _votes(text: pl.Expr) -> dict[str, pl.Expr]:
    text = text.str.replace("^one ", "1 ")
    pairs = [text.str.extract_groups(pair).struct for pair in PAIRS]
    worded = pl.when(text.str.contains(HELPFUL)).then(text.str.extract(WORDED))
    shortened = (
        (number(text.str.extract(rf"^([\d.]+){unit}\b")) * size)
        .round()
        .cast(pl.Int64, strict=False)
        for unit, size in SHORTENED.items()
    )
    count = whole(pl.coalesce(*(pair["votes"] for pair in pairs), worded, text))
    return {
        "votes": pl.coalesce(*shortened, count),
        "total": whole(pl.coalesce(pair["total"] for pair in pairs)),
    }
