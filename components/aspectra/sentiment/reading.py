"""Tokens as a classifier reads them: by row, with how much each counts and how near the target."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from aspectra.data.table import documents
from aspectra.text.tokens import batches, changes, tagged
from aspectra.text.wordlists import sections

FEELINGS = str(Path(__file__).with_name("feelings.txt"))

# These play down their own clause. Any other contrast word plays up what follows it.
CONCESSIONS = ("although", "though", "despite", "虽然", "虽", "尽管", "رغم", "الرغم", "بالرغم")
CONCEDED, CONTRASTED = 0.5, 2.0
CLAUSE_GAP = 4  # the end of a clause is as wide as this many tokens, and so again a sentence's
REACH = 6.0  # a token this far from the target counts for 1 / e of one beside it


def read(reviews: pl.DataFrame, tokens: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """The tokens of `reviews` in batches, with more columns.

    `row` is the review's position in `reviews`, and `aspect` is its own. `emphasis` is 1 but for
    contrast. `distance` is 0 within the review's target, and null if the text does not name one.
    """
    spans = target_spans(reviews)
    rows = reviews.select("review", "aspect").with_row_index("row")
    rows = rows.join(spans, on="review", how="left")
    distance = _distance() if len(spans) else pl.lit(None, pl.Int64)
    for batch in batches(tokens):
        runs = batch.select(pl.col("review").rle().struct.unnest())
        known = runs.join(
            rows, left_on="value", right_on="review", how="left", maintain_order="left"
        )
        known = known.drop("len", "value")[batch["review"].rle_id()]
        if len(wanted := batch.hstack(known).drop_nulls("row")):
            wanted = wanted.with_columns(place=pl.int_range(pl.len()))
            yield wanted.with_columns(emphasis=_emphasis(), distance=distance)


def closeness() -> pl.Expr:
    """From 1 at the target down to 0 far from it, or null if there is no target."""
    return (-pl.col("distance") / REACH).exp()


def among(tokens: pl.DataFrame, reviews: pl.DataFrame) -> pl.DataFrame:
    """The tokens of these reviews."""
    return tokens.filter(pl.col("review").is_in(reviews["review"].implode()))


def untargeted(reviews: pl.DataFrame) -> pl.DataFrame:
    return reviews.with_columns(term=pl.lit(None, pl.String), aspect=pl.lit(None, pl.String))


def target_spans(reviews: pl.DataFrame) -> pl.DataFrame:
    """Where each text first names its term, or else its aspect."""
    targeted = reviews.with_columns(target=pl.coalesce("term", "aspect")).drop_nulls("target")
    text, target = pl.col("text").str.to_lowercase(), pl.col("target").str.to_lowercase()
    start = text.str.split(target).list.first().str.len_chars()
    return (
        documents(targeted)
        .join(targeted.select("review", "target"), on="review")
        .filter(target != "", text.str.contains(target, literal=True))
        .select("review", target_start=start, target_end=start + target.str.len_chars())
    )


def may_feel(stems: pl.Series) -> pl.Expr:
    """A quick test that passes these stems, and every word with a `wider_prior`."""
    listed = pl.Series([word for words in sections(FEELINGS).values() for word in words])
    return ~pl.col("stop") & (
        (pl.col("prior") != 0)
        | pl.col("word").is_in(listed.implode())
        | pl.col("stem").is_in(pl.concat([listed, stems]).implode())
    )


def wider_prior() -> pl.Expr:
    """The polarity of opinion words, and also of words of feeling, by their form or their stem."""
    listed = {word: float(value) for value, words in sections(FEELINGS).items() for word in words}
    feeling = (
        pl.col(form).replace_strict(listed, default=None, return_dtype=pl.Float32)
        for form in ("word", "stem")
    )
    unknown = (pl.col("prior") == 0) & ~pl.col("stop")
    return pl.when(unknown).then(pl.coalesce(*feeling, "prior")).otherwise("prior")


def _emphasis() -> pl.Expr:
    def since(word: pl.Expr, unit: str) -> pl.Expr:
        return pl.when(word).then(True).when(changes("review", unit)).then(False).forward_fill()

    concession = tagged("contrast") & pl.col("word").is_in(CONCESSIONS)
    return (
        pl.when(since(concession, "clause"))
        .then(CONCEDED)
        .when(since(tagged("contrast") & ~concession, "sentence"))
        .then(CONTRASTED)
        .otherwise(1.0)
    )


def _distance() -> pl.Expr:
    place = pl.col("place") + CLAUSE_GAP * (pl.col("clause") + pl.col("sentence"))
    within = (pl.col("end") > pl.col("target_start")) & (pl.col("start") < pl.col("target_end"))
    first, last = pl.when(within).then(place).min(), pl.when(within).then(place).max()
    return pl.max_horizontal(first - place, place - last).clip(0).over("review")
