"""Keeps users' text in a CSV file from running as a formula, in a way that can be undone."""

import polars as pl

# A spreadsheet runs a cell that starts with one of these characters. We write a quote before it.
FORMULA = r"('*[=+\-@\t\r])"
PLAIN_ID = r"^[A-Za-z0-9_-]+$"


def guarded(text: pl.Expr) -> pl.Expr:
    quoted = text.str.replace(f"^{FORMULA}", "'${1}")
    return pl.when(text.str.contains(PLAIN_ID)).then(text).otherwise(quoted)


def unguarded(text: pl.Expr) -> pl.Expr:
    return text.str.replace(f"^'{FORMULA}", "${1}")
