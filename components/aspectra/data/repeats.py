"""Finds the rows that overlapping exports hold more than once."""

import polars as pl

from aspectra.data.table import prose

# Votes and an item's name change from one export to the next, and are left out.
SAID = ("user", "item", "rating", "title", "text", "label", "term", "aspect")
OWN_WORDS = 40  # bytes; two people do not write so long a text alike on one day


def is_repeat(rows: pl.DataFrame) -> pl.Series:
    """Whether each parsed row, which has its `file`, is a review that an earlier row holds.

    Two rows of one file with no user that both say "good" are two reviews. If another file has
    them too, they are still two.
    """
    time, size = pl.col("time"), prose().str.len_bytes()
    signed = pl.col("user").is_not_null()
    # A spreadsheet drops the seconds of a time, and some exports give the day alone.
    moment = pl.when(signed).then(time.dt.truncate("1d")).otherwise(time.dt.truncate("1m"))
    keyed = rows.select(
        "file",
        "time",
        key=pl.struct(*SAID, moment).hash(),
        one_of_a_kind=signed | (time.is_not_null() & (size >= OWN_WORDS)),
        comparable=signed | time.is_not_null() | (size > 0),
    )
    # Within one file, rows are counted off: by their exact time, or else one by one.
    by_time = time.rank("dense").over("key", "file").fill_null(1)
    by_row = pl.col("key").cum_count().over("key", "file")
    copy = pl.when("one_of_a_kind").then(by_time).otherwise(by_row)
    seen = ~pl.struct("key", copy).is_first_distinct()
    return keyed.select(seen & pl.col("comparable")).to_series()


def count_replaced(reviews: pl.DataFrame) -> int:
    """How many ratings give way, for recommending, to a later one by that user of that item."""
    pairs = reviews.drop_nulls(["user", "item", "rating"]).select("user", "item")
    return len(pairs) - pairs.n_unique()
