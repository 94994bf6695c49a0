"""Reads and writes tables, in the format that a file's extension names."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import polars as pl
import polars.selectors as cs

from aspectra.errors import InputError

# A spreadsheet runs a cell that starts with one of these characters. We write a quote before it.
FORMULA = r"('*[=+\-@\t\r])"
PLAIN_ID = r"^[A-Za-z0-9_-]+$"


def _read_csv(path: Path) -> pl.DataFrame:
    rows = pl.read_csv(path, infer_schema=False, glob=False)  # all text: ids keep leading zeros
    return rows.with_columns(pl.all().str.replace(f"^'{FORMULA}", "${1}"))


def _write_csv(table: pl.DataFrame, path: Path) -> None:
    text = cs.string()
    quoted = text.str.replace(f"^{FORMULA}", "'${1}")
    safe = pl.when(text.str.contains(PLAIN_ID)).then(text).otherwise(quoted)
    table.drop(cs.nested()).with_columns(safe).write_csv(path)


READERS: dict[str, Callable[[Path], pl.DataFrame]] = {
    ".csv": _read_csv,
    ".parquet": partial(pl.read_parquet, glob=False),
    ".jsonl": lambda path: pl.read_ndjson(path.read_bytes(), infer_schema_length=None),
}
WRITERS: dict[str, Callable[[pl.DataFrame, Path], None]] = {
    ".csv": _write_csv,
    ".parquet": pl.DataFrame.write_parquet,
    ".jsonl": pl.DataFrame.write_ndjson,
}


def table_format(path: Path) -> str:
    extension = path.suffix.lower()
    if extension not in READERS:
        raise InputError(f"{path} is not a table file. Aspectra takes {', '.join(READERS)}.")
    return extension


def read_table(path: Path) -> pl.DataFrame:
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    extension = table_format(path)
    if not path.stat().st_size:
        raise InputError(f"{path} is empty. Export it again, or remove it.")
    try:
        return READERS[extension](path)
    except pl.exceptions.PolarsError as error:
        cause = str(error).partition("\n")[0][:200]
        advice = "comma-separated UTF-8" if extension == ".csv" else "a whole file"
        raise InputError(f"Cannot read {path} ({cause}). Export it again as {advice}.") from error


def write_table(table: pl.DataFrame, path: Path) -> None:
    """CSV has no place for a column of lists, and leaves it out."""
    write = WRITERS[table_format(path)]
    path.parent.mkdir(parents=True, exist_ok=True)
    write(table, path)
