"""The review table, which every stage reads."""

import polars as pl

MAX_TEXT_LENGTH = 50_000  # characters of one review, with its title

PROSE = ("title", "text")
COLUMNS = pl.Schema(
    {
        "user": pl.String(),
        "item": pl.String(),
        "item_name": pl.String(),
        "rating": pl.Float64(),
        "title": pl.String(),
        "text": pl.String(),
        "time": pl.Datetime("us"),
        "helpful_votes": pl.Int64(),
        "total_votes": pl.Int64(),
        "label": pl.String(),
        "term": pl.String(),
        "aspect": pl.String(),
    }
)


def review_table(rows: pl.DataFrame) -> pl.DataFrame:
    """`rows` with every column of the review table, null where missing, and a `review` number."""
    columns = (
        (pl.col(name) if name in rows.columns else pl.lit(None)).cast(dtype).alias(name)
        for name, dtype in COLUMNS.items()
    )
    return rows.select(pl.int_range(pl.len(), dtype=pl.UInt32).alias("review"), *columns)


def prose() -> pl.Expr:
    """All that a review says. Its title follows the text, so that offsets into the text hold."""
    return pl.concat_str("text", "title", separator="\n", ignore_nulls=True)


def documents(reviews: pl.DataFrame) -> pl.DataFrame:
    """`review` and `text`, for the reviews that say something."""
    return reviews.select("review", text=prose()).filter(pl.col("text") != "")
