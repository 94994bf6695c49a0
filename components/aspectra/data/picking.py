"""Takes the chosen columns out of a table, as text under the review table's names."""

import polars as pl

from aspectra.data.cells.ids import ids
from aspectra.data.cells.kinds import as_text
from aspectra.data.cells.spelling import is_among
from aspectra.data.columns import Choice
from aspectra.data.table import COLUMNS, PROSE


def pick_columns(rows: pl.DataFrame, choice: Choice, origin: str) -> pl.DataFrame:
    """Every column of the review table, null where none was chosen."""
    empty = pl.DataFrame(schema=dict.fromkeys(COLUMNS, pl.String)).clear(len(rows))
    return empty.with_columns(**{name: _cells(rows, name, choice[name], origin) for name in choice})


def _cells(rows: pl.DataFrame, name: str, headers: list[str], origin: str) -> pl.Series:
    columns = pl.DataFrame({str(n): as_text(rows[header]) for n, header in enumerate(headers)})
    if len(headers) > 1:
        halves = (pl.when(~is_among(pl.nth(n), "no_text")).then(pl.nth(n)) for n in (0, 1))
        both = pl.concat_str(halves, separator="\n", ignore_nulls=True).replace("", None)
        return columns.select(both).to_series()
    if name in PROSE:
        return columns.to_series()
    cells = columns.to_series().str.strip_chars()
    return ids(cells, f"{headers[0]} of {origin}") if name in ("user", "item") else cells
