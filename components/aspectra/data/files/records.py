"""Reads JSON and JSON lines, whichever the file holds. A number stays as it is spelt."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import polars as pl

from aspectra.data.files.encoding import decoded
from aspectra.data.files.flattening import TooDeep, flat_rows
from aspectra.data.files.limits import MAX_NESTING, check_shape
from aspectra.data.files.sheet import BATCH, Sheet, row_numbers
from aspectra.data.settings import ColumnNames
from aspectra.errors import InputError

DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
GAP = re.compile(r"[\s,\ufeff]*")
HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def read_records(name: str, data: bytes, names: ColumnNames) -> list[Sheet]:
    with decoded(name, data) as text:
        rows = (row for value in _values(text.read()) for row in flat_rows(value, names))
    tables, count = [], 0
    headers: dict[str, None] = {}
    try:
        while batch := list(islice(rows, BATCH)):
            keys = dict.fromkeys(key for shape in dict.fromkeys(map(tuple, batch)) for key in shape)
            keys = keys or {"text": None}  # empty objects are blank rows
            headers |= keys
            count += len(batch)
            check_shape(name, count, len(headers))
            tables.append(pl.DataFrame([_column(key, batch) for key in keys]))
    except json.JSONDecodeError as error:
        raise InputError(
            f"Cannot read {name} as JSON at line {error.lineno:,}, column {error.colno:,} "
            f"({error.msg}). Mend it there, or export the file again."
        ) from None
    except (TooDeep, RecursionError):
        raise InputError(
            f"{name} nests more than {MAX_NESTING} levels deep. Export one flat object a review."
        ) from None
    table = pl.concat(tables, how="diagonal", rechunk=True) if tables else pl.DataFrame()
    return [Sheet(name, f"JSON in {text.encoding}", table, row_numbers(table))]


def _values(text: str) -> Iterator[Any]:
    """The values of a file, one at a time. Those of an array count as the file's own."""
    place, in_array = 0, False
    while (place := GAP.match(text, place).end()) < len(text):  # type: ignore[union-attr]
        if text[place] == "[]"[in_array]:
            place, in_array = place + 1, not in_array
            continue
        value, end = DECODER.raw_decode(text, place)
        if isinstance(value, list):
            raise json.JSONDecodeError("Expecting an object for each review", text, place)
        place = end
        yield value
    if in_array:
        raise json.JSONDecodeError("The file ends before its array does", text, place)


def _column(key: str, rows: list[dict[str, Any]]) -> pl.Series:
    cells = [row.get(key) for row in rows]
    try:
        return pl.Series(key, cells, pl.String)
    except (UnicodeError, TypeError):  # a scraper cut an emoji in two
        whole = [cell and HALF_CHARACTER.sub("", cell) for cell in cells]
        return pl.Series(HALF_CHARACTER.sub("", key), whole, pl.String)
