"""Which way a word leans, from the ratings and from the listed opinion words around it."""

import numpy as np
import polars as pl

from aspectra.aspects.lookup import Matrix, Rows, positions, spans

FOLDS = 5
DOUBT = 8  # uses that it takes to be half sure of a word
RATED = 2.0  # the weight of ratings, beside that of the words around
OPPOSED = -0.3  # what the other side of a "but" counts for
REVIEW = 0.3  # and the rest of the review
MIN_SPREAD = 0.1


def fold(rows: pl.DataFrame) -> Rows:
    return (rows["review"] % FOLDS).cast(pl.Int64).to_numpy()


def listed(rows: pl.DataFrame) -> Matrix:
    """Each row's polarity by the word lists, with its degree and negation."""
    return (rows["prior"] * rows["weight"]).fill_null(0).cast(pl.Float64).to_numpy()


def around(tokens: pl.DataFrame, felt: Matrix, rows: pl.DataFrame) -> tuple[Matrix, Matrix, Matrix]:
    """The sum of what the tokens have `felt` in each row's clause, sentence and review."""
    size, clause, of_row = spans(tokens, rows, "clause")
    clauses = np.bincount(clause, felt, size).astype(np.float64)
    firsts = tokens[np.flatnonzero(np.diff(clause, prepend=-1))]
    _, sentence, _ = spans(firsts, rows, "sentence")
    side = 2 * sentence + np.cumsum((firsts["tag"] == "contrast").to_numpy()) % 2
    sides = np.bincount(side, clauses, 2 * size)
    review = firsts["review"].rle_id().to_numpy()
    sentences, reviews = (
        sides[side] + OPPOSED * sides[side ^ 1],
        np.bincount(review, clauses)[review],
    )
    return clauses[of_row], sentences[of_row], reviews[of_row]


def leanings(
    rows: pl.DataFrame, keys: pl.Series, tokens: pl.DataFrame, ratings: pl.DataFrame
) -> Matrix:
    """Keys × (FOLDS + 1), from the `rows` that have each `key`.

    Column k knows no rating of fold k, and the last column knows all.
    """
    at, own = positions(rows["key"], keys), listed(rows)
    _, sentence, review = around(tokens, listed(tokens), rows)
    mood = np.tanh(sentence - own + REVIEW * (review - own)).round(6)
    unrated = _lean(at[mood != 0], mood[mood != 0], len(keys))

    uses = rows.select("review", at=at).unique(maintain_order=True)
    uses = uses.join(ratings.drop_nulls("signed"), "review", maintain_order="left")
    at, signed, folds = uses["at"].to_numpy(), uses["signed"].to_numpy(), fold(uses)
    rated = [_lean(at[folds != k], signed[folds != k], len(keys)) for k in range(FOLDS + 1)]
    return unrated[:, None] + RATED * np.column_stack(rated)


def _lean(groups: Rows, signal: Matrix, size: int) -> Matrix:
    """How many standard deviations above the mean each group's signal is, shrunk towards 0."""
    if not len(signal):
        return np.zeros(size)
    gaps = (signal - signal.mean()) / max(signal.std(), MIN_SPREAD)
    counts = np.bincount(groups, minlength=size + 1)
    return (np.bincount(groups, gaps, size + 1) / (counts + DOUBT))[:size]
