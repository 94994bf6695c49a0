"""One table of one file."""

from dataclasses import dataclass, field

import polars as pl

BATCH = 2_000  # rows that are Python objects at one time
REJECTS = pl.Schema({"row": pl.UInt32(), "reason": pl.String(), "text": pl.String()})
MISSHAPEN = "row has more or fewer cells than the header"
NOT_DATA = "repeats the header, or is a row of totals"


@dataclass(frozen=True)
class Sheet:
    """Each row below the header is in `rows` or in `rejects`."""

    name: str
    form: str  # its format, for a person
    rows: pl.DataFrame
    numbers: pl.Series  # of the rows, as a spreadsheet shows them
    rejects: pl.DataFrame = field(default_factory=REJECTS.to_frame)


@dataclass(frozen=True)
class Skipped:
    """A file or worksheet beside the reviews that holds none."""

    name: str


def row_numbers(rows: pl.DataFrame) -> pl.Series:
    return pl.int_range(1, len(rows) + 1, dtype=pl.UInt32, eager=True)
