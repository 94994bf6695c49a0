"""Corrects a rare unknown word to a common one that is a single slip away."""

import re

import polars as pl

MIN_LENGTH, MAX_LENGTH = 5, 16  # shorter words are too often one slip from another word
MIN_RATIO = 20  # how much more common than the typo its correction must be


def corrections(unknown: pl.DataFrame, known: pl.DataFrame) -> pl.DataFrame:
    """`word` and `correction`, for those unknown words that have one.

    Both tables have `word` and `count`. Two words are a slip apart if dropping a letter from one or
    both makes them equal (the symmetric delete method), which a join can find.
    """
    typos = unknown.filter(pl.col("word").str.len_chars().is_between(MIN_LENGTH, MAX_LENGTH))
    initial = pl.col("word").str.head(1)  # people rarely get the first letter wrong
    targets = known.join(typos, on=initial, how="semi")
    at, other_at = pl.col("at"), pl.col("at_right")
    one_slip = (
        at.is_null()  # a letter missing
        | other_at.is_null()  # a letter too many
        | (at == other_at)  # a wrong letter
        | (((at - other_at).abs() == 1) & (pl.col("letter") == pl.col("letter_right")))  # a swap
    )
    slips = (
        _deletions(typos)
        .join(_deletions(targets), on="rest")
        .filter(one_slip, pl.col("count_right") >= MIN_RATIO * pl.col("count"))
        .select("word", correction="word_right", count="count_right")
    )
    return (
        pl.concat([_stretched(unknown).join(known, left_on="correction", right_on="word"), slips])
        .sort("count", "correction", descending=True)
        .unique("word", keep="first")
        .select("word", "correction")
    )


def _deletions(words: pl.DataFrame) -> pl.DataFrame:
    """Each word whole, and less each `letter` but its first."""
    word, at = pl.col("word"), pl.col("at")
    return (
        words.with_columns(at=pl.int_ranges(1, word.str.len_chars() + 1))
        .explode("at")
        .with_columns(rest=word.str.head(at) + word.str.slice(at + 1), letter=word.str.slice(at, 1))
        .with_columns(at=pl.when(at < word.str.len_chars()).then(at))
    )


def _stretched(unknown: pl.DataFrame) -> pl.DataFrame:
    """ "Gooood" as "god" and as "good"."""
    run = re.compile(r"(.)\1{2,}")
    words = filter(run.search, unknown["word"])
    rows = [(word, run.sub(letters, word)) for word in words for letters in (r"\1", r"\1\1")]
    return pl.DataFrame(rows, {"word": pl.String, "correction": pl.String}, orient="row")
