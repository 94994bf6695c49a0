"""From review files to one table of text cells, named as the review table names them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from aspectra.data.columns import Choice, choose_columns, list_columns, own_headers
from aspectra.data.files.reading import read_source
from aspectra.data.files.sheet import Sheet, Skipped
from aspectra.data.picking import pick_columns
from aspectra.data.settings import ColumnNames
from aspectra.data.table import COLUMNS, PROSE
from aspectra.errors import InputError

LOST_TEXT = r"^[^\pL]*\?{2}[^\pL]*$"


@dataclass(frozen=True)
class Reading:
    """How one table was read."""

    file: str
    form: str
    rows: int
    columns: Choice
    unused: list[str]


@dataclass(frozen=True)
class Intake:
    cells: pl.DataFrame  # `file`, `row`, the review table's columns, and a `reason` to reject it
    readings: list[Reading]
    skipped: list[str]  # files and worksheets that hold no reviews


def ingest(sources: Sequence[Path], names: ColumnNames) -> pl.DataFrame:
    """Every row of every file, with the `file` and `row` that it came from."""
    return take_in(sources, names).cells


def take_in(sources: Sequence[Path], names: ColumnNames) -> Intake:
    tables, skipped = [], []
    readings: dict[str, Reading] = {}
    unseen = [name for name in names.values() if name]
    for sheet in (sheet for source in sources for sheet in read_source(source, names)):
        if isinstance(sheet, Skipped):
            skipped.append(sheet.name)
            continue
        if sheet.name in readings:
            sheet = replace(sheet, name=f"{sheet.name} ({len(readings) + 1})")
        headers = sheet.rows.columns
        unseen = [name for name in unseen if not own_headers(headers, name)]
        choice = choose_columns(sheet.rows, names, sheet.name)
        tables.append(_cells(sheet, choice))
        unused = [h for h in headers if not any(h in chosen for chosen in choice.values())]
        readings[sheet.name] = Reading(sheet.name, sheet.form, len(tables[-1]), choice, unused)
    if not tables:
        raise InputError(f"Found no table, only {', '.join(skipped)}. Add your review files.")
    if unseen:
        raise InputError(
            f"data.columns names {', '.join(unseen)}, which no file has. "
            f"{list(readings)[-1]} has {list_columns(headers)}."
        )
    return Intake(pl.concat(tables), list(readings.values()), skipped)


def _cells(sheet: Sheet, choice: Choice) -> pl.DataFrame:
    cells = pick_columns(sheet.rows, choice, sheet.name)
    if _is_lost(cells["text"]) or _is_lost(pl.Series(sheet.rows.columns, dtype=pl.String)):
        raise InputError(
            f"The words of {sheet.name} are question marks: it was saved in an encoding that lacks "
            "their letters. Export it again, as CSV UTF-8 or .xlsx."
        )
    if sheet.rows.width and not {*PROSE, "rating"} & choice.keys():
        raise InputError(
            f"{sheet.name} has no text or rating column; it has {list_columns(sheet.rows.columns)}."
            " Name yours with --set 'data.columns={text: NAME, rating: NAME}', or remove the file."
            " The first row of a table must name its columns."
        )
    rows = pl.concat([cells.with_columns(row=sheet.numbers), sheet.rejects], how="diagonal")
    return rows.sort("row").select(pl.lit(sheet.name).alias("file"), "row", *COLUMNS, "reason")


def _is_lost(texts: pl.Series) -> bool:
    return 2 * texts.str.contains(LOST_TEXT).sum() > texts.count()
