"""Finds the table in the rows of a CSV file or a worksheet."""

from collections import Counter
from collections.abc import Sequence

import polars as pl

from aspectra.data import words
from aspectra.data.files.sheet import NOT_DATA, Sheet, row_numbers
from aspectra.data.headers import known
from aspectra.data.settings import ColumnNames

HEAD = 30  # rows among which the header is looked for


def header_row(head: Sequence[Sequence[str | None]], names: ColumnNames) -> int:
    """The place of the row with the most known headers, or else of the first that is not empty."""
    rows = [[cell for cell in row if cell and cell.strip()] for row in head]
    best, most, widest = next((place for place, row in enumerate(rows) if row), 0), (0, False), 0
    for place, row in enumerate(rows):
        # One known word proves little: a title may be "Reviews", and a review may be "Content".
        found = known(row, names)
        score = (found, len(row) > 1 and len(row) > widest)
        if score > most and (found > 1 or (found and len(row) > widest)):
            best, most = place, score
        widest = max(widest, len(row))
    return best


def under_header(header: Sequence[str | None], body: Sheet) -> Sheet:
    """`body` with its columns named, less the empty rows at its end and rows that are not data."""
    titles = [(cell or "").strip() for cell in header]
    cells = body.rows.select(pl.all().str.strip_chars().replace("", None))
    filled = cells.select(pl.sum_horizontal(pl.all().is_not_null())).to_series()
    place = row_numbers(cells)
    last = int(place.filter(filled > 0).to_numpy().max(initial=0))
    inside, other = place <= last, pl.repeat(False, len(cells), eager=True)
    if len(titles) > 1 and last:
        # A file that was joined to another brings its byte order mark along.
        same = (
            pl.nth(n).str.strip_prefix("\ufeff").eq_missing(title or None)
            for n, title in enumerate(titles)
        )
        other = cells.select(pl.all_horizontal(same)).to_series()
        if _is_totals(cells.row(last - 1), filled):
            other[last - 1] = True

    rejects = body.rows.filter(other).select(
        row=body.numbers.filter(other),
        reason=pl.lit(NOT_DATA),
        text=pl.concat_str(pl.all(), separator=",", ignore_nulls=True),
    )
    rows = body.rows.filter(inside & ~other)
    rows.columns = _distinct(titles)
    numbers = body.numbers.filter(inside & ~other)
    return Sheet(body.name, body.form, rows, numbers, pl.concat([body.rejects, rejects]))


def _is_totals(row: Sequence[str | None], filled: pl.Series) -> bool:
    """It starts with a word such as Total, and has fewer cells than most rows."""
    cells = [cell for cell in row if cell]
    emptier = 2 * (filled > len(cells)).sum() > len(filled)
    return emptier and cells[0].lower().rstrip(":：") in words.values("total")


def _distinct(titles: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names: dict[str, None] = {}
    for place, title in enumerate(titles, 1):
        name = title or f"column {place}"
        while name in names:
            seen[title] += 1
            name = f"{title} ({seen[title] + 1})"
        names[name] = None
    return list(names)
