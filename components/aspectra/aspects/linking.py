"""Finds the term that each opinion is about, by the patterns of its language."""

import numpy as np
import polars as pl

from aspectra.text.syntax import Link
from aspectra.text.tokens import changes

REACH = 12  # phrases on each side of an opinion that a pattern can see
OPINION_LETTERS = ["O", "V", "N"]


def link(phrases: pl.DataFrame, links: tuple[Link, ...]) -> pl.DataFrame:
    """`opinion` and `term`, as row numbers in `phrases`, and the link's `strength`.

    `term` is null for an opinion that has none.
    """
    waiting = _contexts(phrases)
    found = []
    for pattern, strength in links:
        before, after = pattern.split("@")
        # A letter just before the @ asks for that kind of opinion: V@ is a verb.
        kind = before[-1:] if before[-1:] in OPINION_LETTERS else ""
        before = before.removesuffix(kind)
        fits = pl.col("before").str.contains(f"{before}$") & pl.col("after").str.contains(
            f"^{after}"
        )
        if kind:
            fits &= pl.col("letter") == kind
        waiting = waiting.with_columns(fits=fits)
        term = pl.col("opinion") + _distance(before, after)
        found.append(waiting.filter("fits").select("opinion", term=term, strength=float(strength)))
        waiting = waiting.filter(~pl.col("fits"))
    found.append(waiting.select("opinion", term=pl.lit(None, pl.Int64), strength=0.0))
    return pl.concat(found).sort("opinion")


def _distance(before: str, after: str) -> pl.Expr:
    """How many phrases after the opinion its term stands; negative if before."""
    if "(T)" in before:
        from_term = pl.col("before").str.extract(before.replace("(T)", "(T") + ")$")
        return -from_term.str.len_bytes().cast(pl.Int64)
    if "(T)" in after:
        to_term = pl.col("after").str.extract("^(" + after.replace("(T)", "T)"))
        return to_term.str.len_bytes().cast(pl.Int64)
    return pl.lit(None, pl.Int64)


def _contexts(phrases: pl.DataFrame) -> pl.DataFrame:
    """Each opinion's row number and `letter`, and the letters `before` and `after` it."""
    sentence = changes("review", "sentence").cum_sum()
    rows = phrases.select("letter", opinion=pl.int_range(pl.len()), sentence=sentence)
    # One long string, with a # between sentences and a margin of them at both ends.
    place = (rows["opinion"] + rows["sentence"]).to_numpy() + REACH
    letters = np.full(place.max(initial=0) + REACH + 1, b"#", dtype="S1")
    letters[place] = np.frombuffer(rows["letter"].str.join().item().encode(), dtype="S1")
    is_opinion = rows["letter"].is_in(OPINION_LETTERS)
    places = place[is_opinion.to_numpy(), None]

    def window(first: int) -> pl.Series:
        cells = letters[places + np.arange(first, first + REACH)]
        return pl.Series(cells.view(f"S{REACH}").ravel(), dtype=pl.Binary).cast(pl.String)

    return rows.filter(is_opinion).with_columns(before=window(-REACH), after=window(1))
