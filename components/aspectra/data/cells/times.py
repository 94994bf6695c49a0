"""Times as machines write them. One with a zone is given in UTC."""

import polars as pl

from aspectra.data.cells.dates import written_times
from aspectra.data.cells.spelling import number, plain, whole
from aspectra.data.settings import DateOrder

EPOCH_SECONDS = (6e8, 4e9)  # 1989 to 2096; so narrow that a number's size tells its unit
SERIAL_DAYS = (30_000, 70_000)  # as spreadsheets count them: 1982 to 2091
SERIAL_EPOCH = 25_569
ROUNDED = r"^\d([.,]\d{0,5})?E\+\d+$"  # all that Excel keeps of a long number in a CSV file
YEARS = (1900, 2100)  # a date outside them is a mark for "none", or is in another calendar


def times(cells: pl.Series, files: pl.Series, order: DateOrder) -> pl.Series:
    """The order of day and month is settled for each of `files` on its own."""
    cell, time = pl.col("cell"), pl.col("time")
    exact = pl.when(~cell.str.contains(ROUNDED)).then(cell)
    rows = pl.DataFrame({"cell": cells, "file": files}).with_columns(
        time=pl.coalesce(_iso(cell), _counted(number(exact)))
    )
    rest = rows.filter(time.is_null() & cell.is_not_null()).unique(maintain_order=True)
    if len(rest):
        rest = rest.with_columns(text=plain(exact))
        rest = rest.with_columns(time=written_times(rest, order)).with_columns(
            time.fill_null(_counted(_spelt(pl.col("text"))))
        )
        rows = rows.update(rest.drop("text"), on=["cell", "file"], maintain_order="left")
    return rows.select(pl.when(time.dt.year().is_between(*YEARS)).then(time)).to_series()


def _iso(cell: pl.Expr) -> pl.Expr:
    def read(text: pl.Expr, form: str) -> pl.Expr:
        return text.str.to_datetime(form, time_unit="us", strict=False, cache=False)

    iso = pl.when(cell.str.contains(r"^\d{4}-")).then(cell.str.replace("T", " ", literal=True))
    digits = pl.when(cell.str.contains(r"^(19|20)\d{6}(\d{6})?$")).then(cell.str.pad_end(14, "0"))
    return pl.coalesce(
        read(iso.str.strip_suffix("Z"), "%Y-%m-%d %H:%M:%S%.f"),
        read(iso, "%Y-%m-%d"),
        read(digits, "%Y%m%d%H%M%S"),
    )


def _counted(count: pl.Expr) -> pl.Expr:
    """Seconds, milliseconds, microseconds or nanoseconds since 1970, or a spreadsheet's days."""
    epochs = (
        pl.when((count / unit).is_between(*EPOCH_SECONDS)).then(count * (1e6 / unit))
        for unit in (1, 1e3, 1e6, 1e9)
    )
    serial = ((count - SERIAL_EPOCH) * 86_400).round() * 1e6
    microseconds = pl.coalesce(*epochs, pl.when(count.is_between(*SERIAL_DAYS)).then(serial))
    return microseconds.round().cast(pl.Int64).cast(pl.Datetime("us"))


def _spelt(text: pl.Expr) -> pl.Expr:
    return pl.coalesce(whole(text), number(text.str.replace(",", ".")))
