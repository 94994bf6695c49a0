"""What kind of values a column holds, where its header leaves that open."""

from math import inf

import polars as pl

from aspectra.data.cells.dates import RELATIVE
from aspectra.data.cells.ratings import ratings
from aspectra.data.cells.spelling import is_among

SAMPLE = 500
CLOCK_ALONE = r"(?i)^(1899-12-3[01] )?\d\d?:\d\d(:[\d.]+)?\s*([ap]m)?$"
MAX_CLASSES = 20
PROSE_BYTES = 30


def as_text(column: pl.Series) -> pl.Series | None:
    """One text for each row, null where it is empty. None if the column holds no such values."""
    column = column.alias("cells")  # polars would take a header such as ^a$ for a pattern
    try:
        if isinstance(column.dtype, pl.List) and not column.dtype.inner.is_nested():
            column = column.cast(pl.List(pl.String)).list.join("\n")
        elif column.dtype.is_float():
            column = column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
        text = column.cast(pl.String)
    except pl.exceptions.PolarsError:
        return None
    return None if column.dtype.is_nested() else text.set(text.str.strip_chars() == "", None)


def fits(field: str, column: pl.Series) -> bool:
    """Whether the values agree with a header that may name this field."""
    values = _sample(column)
    if values.is_empty():
        return True
    if field in ("text", "title"):
        return not holds_ratings(column) and _most(values.str.contains(r"[^\d\s:./-]"))
    if field == "time":
        return not _most(values.str.contains(f"{CLOCK_ALONE}|{RELATIVE}"))
    if field == "helpful_votes":
        return not _most(values.str.contains(r"(?i)^(true|false|yes|no)$"))
    return field != "label" or values.n_unique() <= MAX_CLASSES


def holds_ratings(column: pl.Series, top: float = inf) -> bool:
    return _most(ratings(_sample(column))["rating"] <= top)


def holds_prose(column: pl.Series) -> bool:
    """Sentences that are each row's own, and so not a description that an item's rows share."""
    values = _sample(column)
    worded = values.str.contains(r"\pL \pL+ \pL|\p{Han}{4}")
    return _most(worded & (values.str.len_bytes() >= PROSE_BYTES)) and not repeats(values)


def repeats(column: pl.Series) -> bool:
    return 2 * column.drop_nulls().n_unique() <= column.count()


def describes(column: pl.Series, key: pl.Series) -> bool:
    """Whether the column gives each key a value of its own, bar a few renamings and namesakes."""
    pairs = pl.DataFrame({"key": key, "value": column}).drop_nulls().unique()
    keys = pairs["key"].n_unique()
    return len(pairs) <= 1.2 * keys and 2 * pairs["value"].n_unique() > keys


def _sample(column: pl.Series) -> pl.Series:
    values = column.drop_nulls()
    values = values.gather_every(len(values) // SAMPLE + 1).str.strip_chars()
    return values.to_frame("value").filter(~is_among(pl.first(), "missing")).to_series()


def _most(holds: pl.Series) -> bool:
    return 2 * holds.sum() > len(holds)
