"""Chooses the reviews that text models learn from, so that a huge corpus costs them no more."""

import polars as pl

MAX_TOKENS = 4_000_000  # of training reviews in one language; more change little
ROOT_TWO = 2**0.5  # its multiples spread evenly, and otherwise than those that `sample` uses


def chosen(reviews: pl.DataFrame, lengths: pl.DataFrame) -> pl.DataFrame:
    """The `review`s to study. `lengths` has each one's `language` and number of `tokens`.

    Each language has its own quota, and so have labelled reviews, so that the few are all kept.
    Training rows alone set the share that is taken of every part.
    """
    rows = reviews.select("review", "part", labelled=pl.col("label").is_not_null())
    training = pl.col("tokens").cast(pl.Int64).filter(pl.col("part") == "train").sum()
    scattered = (pl.col("review") * ROOT_TWO) % 1
    kept = scattered * training.over("language", "labelled") < MAX_TOKENS
    return rows.join(lengths, "review").filter(kept).select("review")
