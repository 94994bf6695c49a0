"""Ids, and the names that stand for nobody in particular."""

import polars as pl

from aspectra.data.cells.spelling import GROUPED, is_among, whole
from aspectra.errors import InputError

FORMATTED = rf"^(?:(?:0|[1-9]\d{{0,14}}|{GROUPED})(?:[.,]0{{1,2}})?|[1-9]\.\d+[eE]\+(?:0?\d|10))$"
ROUNDED = r"^[1-9](?:[.,]\d+)?[eE]\+(?:1[1-9]|[2-9]\d)$"
MASKED = r"^.?\*{2,}.?$"  # a shop hides many names behind the same j***n


def ids(cells: pl.Series, column: str) -> pl.Series:
    """As they are written, unless a program took a whole column of them for quantities."""
    if not cells.str.contains(r"[^A-Za-z0-9_-]").any():
        return cells
    if len(rounded := cells.filter(cells.str.contains(ROUNDED))):
        raise InputError(
            f"The column {column} holds {rounded[0]}: a program took long ids for "
            "numbers, and lost their last digits. Export it again with that column as text."
        )
    cell = pl.first()
    table = cells.str.normalize("NFC").to_frame()
    # A gap turns a column of whole numbers into floats, but the id is 7, not 7.0.
    numeric = table.select((cell.str.contains(FORMATTED) | is_among(cell, "missing")).all()).item()
    if numeric and not cells.str.contains(r"^\d+\.\d{3}$").all():
        table = table.select(pl.coalesce(whole(cell).cast(pl.String), cell))
    return table.to_series()


def is_nobody(users: pl.Series) -> pl.Series:
    """Which users are placeholders. Where users are numbered from 0, the first is somebody."""
    zeros = (users == "0").sum()
    others = users.filter(users != "0")
    numbered = zeros and (users == "1").any() and (others.unique_counts() >= zeros).any()
    user = pl.first()
    nobody = is_among(user, "nobody", "missing") | user.str.contains(MASKED)
    return users.to_frame().select(nobody | ((user == "0") & (not numbered))).to_series()
