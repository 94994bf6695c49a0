"""The opinions table: one row an opinion, in reading order."""

import polars as pl

GENERAL = "general"  # the aspect of an opinion that is about no named one

OPINIONS = pl.Schema(
    {
        "review": pl.UInt32(),
        "sentence": pl.UInt32(),  # counted within the review
        "term": pl.String(),  # as written; null if the aspect is implicit
        "opinion": pl.String(),  # as written; null if no one word carries it
        "aspect": pl.String(),
        "polarity": pl.String(),  # positive, negative or neutral
        "score": pl.Float64(),  # −1 to 1
        "term_start": pl.UInt32(),  # offsets into the document's text, in characters
        "term_end": pl.UInt32(),
        "opinion_start": pl.UInt32(),
        "opinion_end": pl.UInt32(),
        "sentence_start": pl.UInt32(),
        "sentence_end": pl.UInt32(),
    }
)


def quote(part: str) -> pl.Expr:
    """The `term`, `opinion` or `sentence` as it is written in `text`, cut out by its offsets."""
    start, end = pl.col(f"{part}_start"), pl.col(f"{part}_end")
    return pl.col("text").str.slice(start, end - start)
