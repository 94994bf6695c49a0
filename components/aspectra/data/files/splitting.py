"""Cuts the lines of a CSV file, from its header on, into cells."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import NamedTuple, TextIO

import polars as pl

from aspectra.data.files.limits import check_shape
from aspectra.data.files.sheet import BATCH, MISSHAPEN, REJECTS, row_numbers

MAX_REGULAR_WIDTH = 100  # the pattern of a wider row is too large to be quick


class Cells(NamedTuple):
    rows: pl.DataFrame  # the header first
    numbers: pl.Series
    rejects: pl.DataFrame


def regular_cells(text: TextIO, separator: str) -> Cells | None:
    """The cells of a file that keeps to RFC 4180, as polars reads them; None for any other.

    polars is ten times as fast as Python, but pads short rows and pairs up stray quotes.
    """
    header = text.readline()
    width = header.count(separator) + 1
    if not 1 < width <= MAX_REGULAR_WIDTH:
        return None
    content = pl.Series([header + text.read()])
    mark = re.escape(separator)
    cell = rf'(?:"(?:[^"]|"")*"|[^"{mark}\r\n]*)'
    row = f"{cell}(?:{mark}{cell}){{{width - 1}}}"
    if not content.str.contains(rf"\A{row}(?:\r?\n{row})*(?:\r?\n)?\z").item():
        return None
    data = content.cast(pl.Binary).item()
    del content
    rows = pl.read_csv(data, has_header=False, separator=separator, infer_schema=False)
    return Cells(rows, row_numbers(rows), REJECTS.to_frame())


def irregular_cells(name: str, reader: Iterator[list[str]]) -> Cells:
    """The rows that fit the header, and the others as rejects. An empty line is no row."""
    header = next(reader, None) or [""]
    width = len(header)
    named = max((place for place, cell in enumerate(header, 1) if cell.strip()), default=0)
    schema = {str(place): pl.String for place in range(width)}
    tables, numbers, rejects = [pl.DataFrame([header], schema, orient="row")], array("I", [1]), []
    numbered = enumerate(reader, 2)
    while batch := list(islice(numbered, BATCH)):
        # Either the header or the rows may end in a separator that the other lacks.
        usual = Counter(len(row) for _, row in batch).most_common(1)[0][0]
        rows = [header]  # so that there is a column for each of its cells
        for number, row in batch:
            if len(row) == width or (named <= len(row) == usual and not any(row[width:])):
                rows.append(row)
            elif "".join(row).strip():
                rejects.append((number, MISSHAPEN, ",".join(row)))
                continue
            elif width == 1:  # there, an empty line is an empty cell
                rows.append([])
            else:
                continue
            numbers.append(number)
        check_shape(name, len(numbers), width)
        columns = dict(zip(schema, zip_longest(*rows, fillvalue=""), strict=False))
        tables.append(pl.DataFrame(columns, schema)[1:])
    return Cells(
        pl.concat(tables, rechunk=True),
        pl.Series(numbers, dtype=pl.UInt32),
        pl.DataFrame(rejects, REJECTS, orient="row"),
    )
