"""The review table, which every stage reads."""

import polars as pl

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


def documents(reviews: pl.DataFrame) -> pl.DataFrame:
    """`review` and `text`, for the reviews that say something.

    A title goes after the text, on a line of its own, so that offsets into the text still hold.
    """
    text = pl.concat_str("text", "title", separator="\n", ignore_nulls=True)
    return reviews.select("review", text=text).filter(pl.col("text") != "")
