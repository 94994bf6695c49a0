"""From review files to one table of text cells, named as the review table names them."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from aspectra.data.formats import read_table
from aspectra.data.settings import ColumnNames
from aspectra.data.table import COLUMNS
from aspectra.errors import InputError

PROSE = ("title", "text")


def review_files(source: Path) -> list[Path]:
    """The file itself, or all that a folder holds but hidden files and Office's lock files."""
    if not source.exists():
        raise InputError(f"There is no file or folder {source}.")
    if source.is_file():
        return [source]
    files = [
        path
        for path in sorted(source.rglob("*"))
        if path.is_file()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(source).parts)
    ]
    if not files:
        raise InputError(f"{source} holds no files. Put your review files there.")
    return files


def ingest(sources: Sequence[Path], names: ColumnNames) -> pl.DataFrame:
    """Every row of every file, with the `file` and `row` that it came from."""
    tables = []
    unseen = {_fold(name): name for name in names.values() if name}
    files = [(source, path) for source in sources for path in review_files(source)]
    for source, path in files:
        rows = read_table(path)
        for column in rows.columns:
            unseen.pop(_fold(column), None)
        cells = pick_columns(rows, names, str(path))
        if not {*PROSE, "rating"} & set(cells.columns):
            raise InputError(
                f"{path} has no text or rating column; it has {list_columns(rows)}. "
                "Name yours with --set 'data.columns={text: NAME, rating: NAME}'."
            )
        file = path.relative_to(source).as_posix() if source.is_dir() else path.name
        tables.append(cells.with_row_index("row", offset=1).with_columns(file=pl.lit(file)))
    if unseen:
        raise InputError(
            f"data.columns names {', '.join(unseen.values())}, which no file has. "
            f"{path.name} has {list_columns(rows)}."
        )
    every_column = pl.DataFrame(schema=dict.fromkeys(COLUMNS, pl.String))
    return pl.concat([every_column, *tables], how="diagonal").select("file", "row", *COLUMNS)


def pick_columns(rows: pl.DataFrame, names: ColumnNames, origin: str) -> pl.DataFrame:
    """Those of the review table's columns that `rows` has, in any case, as text."""
    headers: dict[str, list[str]] = {}
    for column in rows.columns:
        # polars reads a CSV's second `text` header as `text_duplicated_0`.
        headers.setdefault(_fold(column.partition("_duplicated_")[0]), []).append(column)
    renamed = {_fold(name) for name in names.values() if name}

    picked = []
    for field in COLUMNS:
        name = names.get(field, field)
        if name is None:
            continue
        found = headers.get(_fold(name), []) if field in names else []
        if not found and field not in renamed:
            found = headers.get(field, [])
        if len(found) > 1:
            raise InputError(f"{origin} has more than one {name} column. Rename or remove one.")
        if found:
            picked.append(_as_text(rows[found[0]], field, origin))
    return pl.DataFrame(picked)


def list_columns(rows: pl.DataFrame) -> str:
    return ", ".join(repr(column[:80]) for column in rows.columns[:30]) or "no columns"


def _fold(name: str) -> str:
    return name.strip().casefold()


def _as_text(column: pl.Series, field: str, origin: str) -> pl.Series:
    if column.dtype.is_nested() or column.dtype in (pl.Binary, pl.Object):
        raise InputError(
            f"The column {column.name} of {origin} holds {column.dtype}, not one value a row. "
            f"Flatten it, or ignore it with --set data.columns.{field}=null."
        )
    if column.dtype.is_float():
        # A gap turns a column of whole numbers into floats, but the id is 7, not 7.0.
        text = column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    else:
        text = column.cast(pl.String)
    # Prose keeps its spaces, so that an opinion's offsets point into the user's own text.
    stripped = text.str.strip_chars()
    return (text if field in PROSE else stripped).set(stripped == "", None).alias(field)
