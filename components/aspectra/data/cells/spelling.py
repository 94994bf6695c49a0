"""What numbers, ratings and dates have in common."""

from collections.abc import Callable

import polars as pl

from aspectra.data import words

SPELLINGS = {
    **{chr(zero + digit): str(digit) for zero in (0x660, 0x6F0) for digit in range(10)},
    **{"٫": ".", "٬": ",", "،": ",", "٪": "%", "−": "-", "–": "-", "1⁄2": ".5"},
    **dict.fromkeys("\u200e\u200f\u061c\ufe0f", ""),  # marks of direction, and of emoji style
}
GROUPED = r"[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+|(?:[ '\u{a0}\u{202f}]\d{3})+)"
LONGEST_MARK = 80  # bytes


def plain(cell: pl.Expr) -> pl.Expr:
    """In lower case, with ASCII digits and signs."""
    folded = cell.str.normalize("NFKC").str.replace_many(SPELLINGS)
    return folded.str.to_lowercase().str.strip_chars()


def is_among(cell: pl.Expr, *kinds: str) -> pl.Expr:
    """Whether the whole cell is one of the values of these kinds in the word lists."""
    short = pl.when(cell.str.len_bytes() <= LONGEST_MARK).then(cell)
    listed = [value for kind in kinds for value in words.values(kind)]
    return short.str.to_lowercase().str.strip_chars(" .。!！").is_in(listed).fill_null(False)


def number(text: pl.Expr) -> pl.Expr:
    value = text.cast(pl.Float64, strict=False)
    return pl.when(value.is_finite()).then(value)


def whole(text: pl.Expr) -> pl.Expr:
    """A number that has no decimals, so that a point or a comma in it groups thousands."""
    grouped = text.str.extract(f"^({GROUPED})(?:[.,]0{{1,2}})?$").str.replace_all(r"\D", "")
    value = number(pl.coalesce(grouped, text.str.replace(r",0+$", "")))
    return pl.when(value == value.round()).then(value).cast(pl.Int64, strict=False)


def by_value(cells: pl.Series, read: Callable[[pl.Expr], dict[str, pl.Expr]]) -> pl.DataFrame:
    """The columns that `read` makes of `cells`. Each distinct cell is read once, as plain text."""
    table = cells.to_frame("cell")
    distinct = table.unique().with_columns(text=plain(pl.col("cell")))
    read_once = distinct.select("cell", **read(pl.col("text")))
    return table.join(read_once, on="cell", how="left", maintain_order="left").drop("cell")
