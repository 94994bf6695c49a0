"""Reads and writes one table, in the format that a file's extension names."""

from collections.abc import Callable
from pathlib import Path

import polars as pl
import polars.selectors as cs

from aspectra.data.files.formulas import guarded
from aspectra.data.files.reading import read_source
from aspectra.data.files.sheet import MISSHAPEN, Sheet
from aspectra.data.headers import names_any
from aspectra.errors import InputError


def _write_csv(table: pl.DataFrame, path: Path) -> None:
    table.drop(cs.nested()).with_columns(guarded(cs.string())).write_csv(path)


WRITERS: dict[str, Callable[[pl.DataFrame, Path], None]] = {
    ".csv": _write_csv,
    ".parquet": pl.DataFrame.write_parquet,
    ".jsonl": pl.DataFrame.write_ndjson,
}


def table_format(path: Path) -> str:
    """The extension of a file that is to be written."""
    extension = path.suffix.lower()
    if extension not in WRITERS:
        raise InputError(f"{path} is not a table file. Aspectra writes {', '.join(WRITERS)}.")
    return extension


def read_table(path: Path) -> pl.DataFrame:
    """The rows of a query file under its own headers. No row may be lost, so a bad one stops it."""
    sheets = [sheet for sheet in read_source(path, {}) if isinstance(sheet, Sheet)]
    if len({frozenset(sheet.rows.columns) for sheet in sheets}) != 1:
        raise InputError(f"{path} holds {len(sheets)} different tables. Give one.")
    for sheet in sheets:
        if len(misshapen := sheet.rejects.filter(reason=MISSHAPEN)):
            raise InputError(
                f"In row {misshapen['row'][0]:,} of {sheet.name}, the {MISSHAPEN}. "
                "Put quotes around cells that hold the separator or a line break."
            )
    rows = pl.concat([sheet.rows for sheet in sheets], how="diagonal_relaxed")
    if rows.width < 2 or names_any(rows.columns, "text"):
        return rows  # an empty text has its line in the answer
    return rows.filter(pl.any_horizontal(pl.all().is_not_null()))


def write_table(table: pl.DataFrame, path: Path) -> None:
    """CSV has no place for a column of lists, and leaves it out."""
    write = WRITERS[table_format(path)]
    path.parent.mkdir(parents=True, exist_ok=True)
    write(table, path)
