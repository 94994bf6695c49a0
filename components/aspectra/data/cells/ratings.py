"""Ratings as sites show them."""

import polars as pl

from aspectra.data import words
from aspectra.data.cells.spelling import by_value, number

NUMBER = r"[+-]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[+-]?\d+)?"
UNIT = r"\s*(?:-?stars?|bubbles?|points?|[★⭐*]|颗星|顆星|星级?|分|نجوم|نجمة|نجمات)?\.?\s*"
OUT_OF = r"(?:/|out of|of|من أصل|من|,\s*(?:最多|满分))"
RATING = (
    rf"^(?:rated|rating:?|score:?|评分:?|allstar|bubble_)?\s*(?<value>{NUMBER}){UNIT}"
    rf"(?:{OUT_OF}\s*(?<top>{NUMBER}){UNIT}|(?<percent>%))?$"
)
STARS = r"^[★⭐🌟 ]*(?:\.5)?[☆ ]*$"


def ratings(cells: pl.Series) -> pl.DataFrame:
    """`rating`, and `out_of` where the cell names the top of its scale."""
    return by_value(cells, _rating)


def _rating(text: pl.Expr) -> dict[str, pl.Expr]:
    parts = text.str.replace_many(words.numbered("stars")).str.extract_groups(RATING).struct
    value, top = (number(parts[name].str.replace(",", ".")) for name in ("value", "top"))
    drawn = text.str.count_matches("[★⭐🌟]") + text.str.contains(r"\.5") / 2
    return {
        "rating": pl.when(text.str.contains(STARS)).then(drawn).otherwise(value),
        "out_of": pl.when(parts["percent"].is_not_null()).then(100.0).otherwise(top),
    }
