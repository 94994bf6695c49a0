"""Reads CSV and TSV files. Every cell stays text, so that ids keep their leading zeros."""

import csv
import re
from itertools import islice
from typing import TextIO

import polars as pl

from aspectra.data.files.encoding import decoded
from aspectra.data.files.formulas import unguarded
from aspectra.data.files.grid import HEAD, header_row, under_header
from aspectra.data.files.limits import MAX_CELL_LENGTH, check_shape
from aspectra.data.files.sheet import Sheet
from aspectra.data.files.splitting import Cells, irregular_cells, regular_cells
from aspectra.data.settings import ColumnNames
from aspectra.errors import InputError

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
SEPARATOR = re.compile(f"[{''.join(SEPARATORS)}]")
ONE_COLUMN = "\x1f"  # separates nothing


def read_delimited(name: str, data: bytes, names: ColumnNames) -> list[Sheet]:
    csv.field_size_limit(MAX_CELL_LENGTH)
    with decoded(name, data) as text:
        head = list(islice(text, HEAD))
        above = header_row([SEPARATOR.split(line.replace('"', "")) for line in head], names)
        separator, spaced = _dialect(name, "".join(head[above : above + 1]))
        form = f"{text.encoding} text, {SEPARATORS.get(separator, 'one column')}"
        cells = None if spaced else regular_cells(_after(text, above), separator)
        if cells is None:
            cells = _careful_cells(name, text, above, separator, spaced)
    check_shape(name, *cells.rows.shape)
    rows = cells.rows.select(unguarded(pl.all()).replace("", None))
    rejects = cells.rejects.with_columns(pl.col("row") + above)
    body = Sheet(name, form, rows[1:], cells.numbers[1:] + above, rejects)
    return [under_header(rows.row(0), body)]


def _dialect(name: str, header: str) -> tuple[str, bool]:
    """The separator, and whether a space follows it. Reviews are full of commas; headers not."""
    separators = len(SEPARATOR.findall(header))
    check_shape(name, 1, separators + 1)
    if not separators:
        return ONE_COLUMN, False
    dialect = csv.Sniffer().sniff(header.replace('"', "").replace("'", ""), "".join(SEPARATORS))
    return dialect.delimiter, dialect.skipinitialspace


def _careful_cells(name: str, text: TextIO, above: int, separator: str, spaced: bool) -> Cells:
    # Some programs quote the cells of a TSV file, and others write quotes as plain text.
    for quote in ('"', None)[: 1 + (separator == "\t")]:
        reader = csv.reader(
            _after(text, above),
            delimiter=separator,
            quotechar=quote,
            skipinitialspace=spaced,
            strict=True,
        )
        try:
            return irregular_cells(name, reader)
        except csv.Error as error:
            fault = f"line {above + reader.line_num:,} ({error})"
    raise InputError(
        f"Cannot read {name} at {fault}. A quote that opens a cell there or earlier is not closed, "
        'or one inside a cell is not doubled as "". Mend it, or export the file again.'
    )


def _after(text: TextIO, lines: int) -> TextIO:
    text.seek(0)
    for _ in range(lines):
        text.readline()
    return text
