"""Picks real sentences from an item's reviews to stand for what they say."""

import polars as pl

from aspectra.data.table import prose
from aspectra.recommend.feedback import Feedback

LONGEST = 160  # characters; a longer sentence is cut around its opinion
TERSE = 20  # characters; a shorter one says little on its own


def quotes(feedback: Feedback) -> pl.DataFrame:
    """`item`, `aspect`, whether it `praises`, and the best `quote`; an item's best come first.

    The best agrees with its review's stars and with the rest of its sentence, either of which
    guards against a misread polarity. Then it is whole, names its term, and was voted helpful.
    """
    start, end, score = pl.col("sentence_start"), pl.col("sentence_end"), pl.col("score")
    praises = score > 0
    reviews = feedback.reviews.select("review", "user", "item", "rating", "helpful_votes")
    merits = {
        "agrees": praises == feedback.scale.liked(pl.col("rating")),
        "unmixed": praises.n_unique().over("review", "sentence_start") == 1,
        "whole": end - start <= LONGEST,
        "telling": end - start >= TERSE,
        "explicit": pl.col("term").is_not_null(),
        "strength": score.abs().round(1),
        "votes": pl.col("helpful_votes").fill_null(0),
    }
    kind, clean = ["item", "aspect", "praises"], pl.all_horizontal("agrees", "unmixed", "whole")
    best = (
        feedback.opinions.filter(score != 0)
        .join(reviews, on="review")
        .with_columns(praises=praises, **merits)
        .filter(clean == clean.any().over(kind))  # which leaves far fewer to sort
        .sort(*merits, "user", "item", "sentence_start", "aspect", "praises", descending=True)
        .unique(kind, keep="first", maintain_order=True)
    )
    texts = feedback.reviews.select("review", prose=prose())
    return (
        best.join(texts, on="review", maintain_order="left")
        .select("item", "aspect", "praises", quote=_excerpt())
        .drop_nulls()
    )


def _excerpt() -> pl.Expr:
    start, end = pl.col("sentence_start").cast(pl.Int64), pl.col("sentence_end").cast(pl.Int64)
    middle = pl.coalesce("opinion_start", "term_start", "sentence_start").cast(pl.Int64)
    first = pl.max_horizontal(start, pl.min_horizontal(middle - LONGEST // 2, end - LONGEST))
    words = pl.col("prose").str.slice(first, pl.min_horizontal(end - first, LONGEST))
    # A cut drops the broken word beside it. Chinese has no spaces, and is cut where it falls.
    words = pl.when(first > start).then(words.str.replace(r"^(\S{0,20}\s)?", "…")).otherwise(words)
    cut = words.str.replace(r"\s\S{0,20}$", "") + "…"
    return pl.when(first + LONGEST < end).then(cut).otherwise(words).str.strip_chars()
