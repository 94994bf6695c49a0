"""Parts of reviews as reviews of their own: each sentence, or the words about a target."""

import polars as pl

from aspectra.data.table import prose, review_table
from aspectra.sentiment.reading import among, read, untargeted, wider_prior
from aspectra.text.tokens import TOKENS, changes


def sentences(
    reviews: pl.DataFrame, tokens: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """Each sentence's `review`, `start` and `end`, and the sentences as reviews with tokens."""
    numbered = among(tokens, reviews).with_columns(
        source="review", review=changes("review", "sentence").cum_sum() - 1
    )
    spans, texts, tokens = _cut_out(reviews, numbered)
    return spans.select("start", "end", review="source"), review_table(texts.drop("review")), tokens


def about_targets(reviews: pl.DataFrame, tokens: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """`reviews` and `tokens`, with each review that names its target cut down to what it says of
    it: the target's clause if that holds a listed opinion word, or else its sentence."""
    targeted = reviews.filter(pl.coalesce("term", "aspect").is_not_null())
    if targeted.is_empty():
        return reviews, tokens
    clause, sentence = (
        (pl.col("distance") == 0).any().over("review", unit) for unit in ("clause", "sentence")
    )
    opinionated = (pl.col("in_clause") & (wider_prior() != 0)).any().over("review")
    kept = [
        batch.with_columns(in_clause=clause)
        .filter(pl.when(opinionated).then("in_clause").otherwise(sentence))
        .select(TOKENS.names())
        for batch in read(targeted, tokens)
    ]
    passages = pl.concat([TOKENS.to_frame(), *kept]).with_columns(source="review")
    _, texts, passages = _cut_out(reviews, passages)
    whole = tokens.join(texts, on="review", how="anti", maintain_order="left")
    texts = texts.with_columns(title=pl.lit(None, pl.String))
    return (
        untargeted(reviews).update(texts, on="review", include_nulls=True),
        pl.concat([whole, passages]).sort("review", maintain_order=True),
    )


def _cut_out(
    reviews: pl.DataFrame, tokens: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """Spans, texts and tokens of passages. `review` numbers them, and `source` is their review."""
    spans = tokens.group_by("review", maintain_order=True).agg(
        pl.col("source").first(), pl.col("start").min(), pl.col("end").max()
    )
    sources = reviews.select(source="review", text=prose())
    texts = spans.join(sources, on="source", maintain_order="left").select(
        "review", pl.col("text").str.slice(pl.col("start"), pl.col("end") - pl.col("start"))
    )
    offsets = pl.col("start", "end") - pl.col("start").min().over("review")
    return spans, texts, tokens.with_columns(offsets).select(TOKENS.names())
