"""The token table: one row a token, in reading order. All later text work is done on it."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import polars as pl

from aspectra.threads import side_by_side

CONTENT_TAGS = ("noun", "adjective", "verb", "adverb", "interjection")
FUNCTION_TAGS = (
    "negator",
    "degree",  # very, slightly
    "contrast",  # but
    "conjunction",  # and, or
    "subordinator",  # because, which
    "condition",  # if, wish: what follows did not happen
    "copula",  # is, seems
    "auxiliary",  # will, and verbs that say as little: get, go
    "pronoun",
    "determiner",
    "preposition",
    "genitive",  # of, 's, 的
    "particle",  # also, here, 了
    "generic",  # nouns that name no aspect: thing, time, friend
    "number",
    "punctuation",
)
TAG = pl.Enum([*CONTENT_TAGS, *FUNCTION_TAGS])

TOKENS = pl.Schema(
    {
        "review": pl.UInt32(),
        "language": pl.String(),
        "sentence": pl.UInt32(),  # counted within the review
        "clause": pl.UInt32(),  # counted within the review
        "start": pl.UInt32(),  # offsets into the original text, in characters
        "end": pl.UInt32(),
        "word": pl.String(),  # normalised: lower case, one spelling, simplified characters
        "stem": pl.String(),
        "tag": TAG,
        "stop": pl.Boolean(),  # says nothing about a topic: function words, numbers, punctuation
        "prior": pl.Float32(),  # polarity from the word lists, −1 to 1; 0 for most words
        "weight": pl.Float32(),  # 1, scaled by a degree word and made negative by a negator
    }
)

GOLDEN_RATIO = 0.6180339887498949  # its multiples spread evenly between 0 and 1


def by_language(tokens: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The tokens of each language, in a fixed order."""
    if len(tokens) and (tokens["language"] == (only := tokens["language"][0])).all():
        return {only: tokens}
    parts = tokens.partition_by("language", as_dict=True)
    return {str(language): parts[language,] for (language,) in sorted(parts)}


def batches(tokens: pl.DataFrame, size: int = 250_000) -> Iterator[pl.DataFrame]:
    """Slices of about `size` tokens that cut no review, so that working columns stay small."""
    starts = tokens.select(changes("review").arg_true()).to_series()
    cuts = starts.filter((starts // size).is_first_distinct())
    for start, end in pairwise([*cuts, len(tokens)]):
        yield tokens.slice(start, end - start)


def each_language(
    work: Callable[[str, pl.DataFrame], pl.DataFrame], tokens: pl.DataFrame
) -> list[pl.DataFrame]:
    """`work` on the tokens of each language, a batch at a time."""

    def batch_work(batch: pl.DataFrame) -> list[pl.DataFrame]:
        return [work(language, words) for language, words in by_language(batch).items()]

    return [table for tables in side_by_side(batch_work, batches(tokens)) for table in tables]


def sample(tokens: pl.DataFrame, size: int, seed: int) -> pl.DataFrame:
    """About `size` tokens at most, in whole reviews from all over the table."""
    scattered = ((pl.col("review").cast(pl.Float64) + seed) * GOLDEN_RATIO) % 1
    return tokens.filter(scattered * len(tokens) < size)


def tagged(*tags: str, at: int = 0) -> pl.Expr:
    """Whether the token `at` places on has one of these tags."""
    return nearby(pl.col("tag").is_in(tags), at)


def nearby(condition: pl.Expr, at: int) -> pl.Expr:
    """Whether `condition` holds for the token `at` places on, in the same review."""
    if not at:
        return condition
    return condition.shift(-at, fill_value=False) & pl.col("review").eq_missing(
        pl.col("review").shift(-at)
    )


def paired(first: pl.Expr, second: pl.Expr) -> pl.Expr:
    """One number for two strings, which is several times quicker to make and find than a string.

    It differs between versions of polars, so it is never stored.
    """
    return first.hash(1) ^ second.hash(2)


def begins_phrase(phrases: pl.DataFrame) -> pl.Expr:
    """Whether a token's stem and the next are the `first` and `second` of one of `phrases`."""
    known = phrases.select(paired(pl.col("first"), pl.col("second"))).to_series()
    return paired(pl.col("stem"), pl.col("stem").shift(-1)).is_in(known.implode())


def changes(*columns: str) -> pl.Expr:
    """Whether a row differs from the one above in any of these columns."""
    return pl.any_horizontal(pl.col(name).ne_missing(pl.col(name).shift()) for name in columns)
