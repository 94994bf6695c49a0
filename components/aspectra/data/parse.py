"""Reads text cells as numbers and times. A cell that cannot be read becomes null."""

import polars as pl

from aspectra.data.table import COLUMNS

# Only spellings that start with the year: 01/02/2024 is two different days.
TIME_FORMATS = ("%Y-%m-%d %H:%M:%S%.f", "%Y-%m-%d %H:%M", "%Y-%m-%d")
ZONED_TIME_FORMAT = "%Y-%m-%d %H:%M:%S%.f%#z"


def parse(cells: pl.DataFrame) -> pl.DataFrame:
    """`cells` with each column of the review table in its own type."""
    readers = {pl.Float64: _number, pl.Int64: _count, pl.Datetime: _time}
    return cells.with_columns(
        readers[type(dtype)](pl.col(name)).alias(name)
        for name, dtype in COLUMNS.items()
        if name in cells.columns and dtype != pl.String
    )


def _number(cell: pl.Expr) -> pl.Expr:
    number = cell.cast(pl.Float64, strict=False)
    return pl.when(number.is_finite()).then(number)


def _count(cell: pl.Expr) -> pl.Expr:
    return cell.str.strip_suffix(".0").cast(pl.Int64, strict=False)


def _time(cell: pl.Expr) -> pl.Expr:
    """A time with a zone is given in UTC."""
    iso = pl.when(cell.str.contains(r"^\d{4}-")).then(cell.str.replace("T", " "))
    zoned = iso.str.to_datetime(ZONED_TIME_FORMAT, time_unit="us", strict=False)
    return pl.coalesce(
        *(iso.str.to_datetime(form, time_unit="us", strict=False) for form in TIME_FORMATS),
        zoned.dt.replace_time_zone(None),
    )
