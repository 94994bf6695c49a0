"""Reads Parquet files."""

import polars as pl
import polars.selectors as cs

from aspectra.data.files.limits import check_shape
from aspectra.data.files.sheet import Sheet, row_numbers
from aspectra.data.settings import ColumnNames
from aspectra.errors import InputError


def read_parquet(name: str, data: bytes, names: ColumnNames) -> list[Sheet]:
    try:
        table = pl.scan_parquet(data)
        check_shape(name, table.select(pl.len()).collect().item(), len(table.collect_schema()))
        rows = table.collect()
        while structs := rows.select(cs.struct()).columns:
            rows = rows.unnest(structs, separator=".")
    except (pl.exceptions.PolarsError, OSError) as error:
        cause = str(error).partition("\n")[0][:200]
        raise InputError(f"Cannot read {name} ({cause}). Export it again.") from None
    return [Sheet(name, "Parquet", rows, row_numbers(rows))]
