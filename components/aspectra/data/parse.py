"""Reads text cells as the review table's types. A cell that cannot be read becomes null."""

import polars as pl

from aspectra.data.cells.ratings import ratings
from aspectra.data.cells.spelling import is_among
from aspectra.data.cells.texts import without_markup
from aspectra.data.cells.times import times
from aspectra.data.cells.votes import votes
from aspectra.data.settings import DateOrder
from aspectra.data.table import COLUMNS, PROSE

TYPED = ("rating", "time", "helpful_votes", "total_votes")


def parse(cells: pl.DataFrame, order: DateOrder) -> pl.DataFrame:
    """`cells`, which have a `file`, with each column in its own type.

    Adds `out_of`, the top of the scale where a rating names it, and for each typed column a flag
    such as `unread_time`: the cell holds something, but neither a value nor a mark like N/A.
    """
    written = cells.select(_unless(name, "missing") for name in TYPED)
    typed = _typed(written, cells["file"], order)
    unread = {
        f"unread_{name}": written[name].is_not_null() & typed[name].is_null() for name in TYPED
    }
    texts = (cells[name] for name in (*PROSE, "item_name") if cells[name].count())
    rows = cells.with_columns(map(without_markup, texts))
    rows = rows.with_columns(*typed, *(_unless(name, "no_text") for name in PROSE), **unread)
    # A scraper that found no review fills the whole row with words to that effect.
    not_found = cells["text"].is_not_null() & pl.col("text").is_null()
    return rows.with_columns(pl.col("unread_rating") & ~(not_found & pl.col("title").is_null()))


def _typed(written: pl.DataFrame, files: pl.Series, order: DateOrder) -> pl.DataFrame:
    """Only columns with values are read, which keeps a query of one row quick."""
    schema = {"out_of": pl.Float64(), **{name: COLUMNS[name] for name in TYPED}}
    typed = pl.DataFrame(schema=schema).clear(len(written))
    if written["rating"].count():
        typed = typed.with_columns(*ratings(written["rating"]))
    if written["time"].count():
        typed = typed.with_columns(time=times(written["time"], files, order))
    if written["helpful_votes"].count():
        helpful, total = votes(written["helpful_votes"])
        typed = typed.with_columns(helpful_votes=helpful, total_votes=total)
    if written["total_votes"].count():
        total = votes(written["total_votes"])["votes"]
        typed = typed.with_columns(total_votes=total.fill_null(typed["total_votes"]))
    return typed


def _unless(name: str, marks: str) -> pl.Expr:
    return pl.when(~is_among(pl.col(name), marks)).then(name)
