"""Reads the rows of a query by the same rules as the rows that were trained on."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import polars as pl

from aspectra.data.cells.dates import OpenOrder
from aspectra.data.columns import choose_columns, list_columns
from aspectra.data.parse import parse
from aspectra.data.picking import pick_columns
from aspectra.data.repeats import count_replaced
from aspectra.data.settings import ColumnNames
from aspectra.data.table import MAX_TEXT_LENGTH, prose, review_table
from aspectra.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

type Rows = pl.DataFrame | pd.DataFrame | Mapping[str, Sequence[Any]] | Sequence[Any] | str
ORIGIN = "the input"


def query_table(rows: Rows, names: ColumnNames, *fields: str) -> pl.DataFrame:
    """`rows` as a review table. It must have `fields`; only a text may be empty in some rows.

    Where one field is needed, a list of values, or a single string, stands for that column.
    """
    table = _frame(rows, fields)
    choice = choose_columns(table, names, ORIGIN, fields)
    for field in fields:
        if field not in choice:
            raise InputError(
                f"The input needs a {field} column; it has {list_columns(table.columns)}."
            )
    cells = pick_columns(table, choice, ORIGIN).with_columns(file=pl.lit(ORIGIN))
    reviews = review_table(_parse(cells, fields))
    for field in fields:
        if field != "text":
            _refuse(reviews, pl.col(field).is_null(), f"has no readable {field}")
    too_long = prose().str.len_chars() > MAX_TEXT_LENGTH
    _refuse(reviews, too_long, f"is longer than {MAX_TEXT_LENGTH:,} characters")
    return reviews


def query_fields(rows: Rows, names: ColumnNames) -> list[str]:
    """The review table's columns that `rows` has. Bare values are texts."""
    return list(choose_columns(_frame(rows, ["text"]), names, ORIGIN, ["text"]))


def _parse(cells: pl.DataFrame, fields: Sequence[str]) -> pl.DataFrame:
    """A time only says which of a user's reviews of an item is the latest."""
    try:
        return parse(cells, "auto")
    except OpenOrder:
        if "rating" in fields and count_replaced(cells):
            raise InputError(
                "A user of the input reviews one item twice, and its dates do not show which "
                "number is the day. Write them as 2024-01-31."
            ) from None
        return parse(cells.with_columns(time=pl.lit(None, pl.String)), "auto")


def _frame(rows: Rows, fields: Sequence[str]) -> pl.DataFrame:
    if isinstance(rows, str):
        rows = [rows]
    if not isinstance(rows, Mapping) and not hasattr(rows, "columns"):
        rows = [_record(row, fields) for row in rows] or {field: [] for field in fields}
    return pl.DataFrame(rows, strict=False, infer_schema_length=None)


def _record(row: Any, fields: Sequence[str]) -> Mapping[str, Any]:
    if isinstance(row, Mapping):
        return row
    values = row if isinstance(row, tuple | list) else [row]
    if len(values) != len(fields):
        raise InputError(f"Each row of the input must hold: {', '.join(fields)}.")
    return dict(zip(fields, values, strict=True))


def _refuse(reviews: pl.DataFrame, wrong: pl.Expr, fault: str) -> None:
    if len(found := reviews.filter(wrong)):
        raise InputError(f"Row {found['review'][0] + 1:,} of the input {fault}. Fix or remove it.")
