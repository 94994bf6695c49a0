"""The token table: one row a token, in reading order. All later text work is done on it."""

from collections.abc import Iterator

import polars as pl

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
        "tag": pl.String(),  # one of CONTENT_TAGS or FUNCTION_TAGS
        "stop": pl.Boolean(),  # says nothing about a topic: function words, numbers, punctuation
        "prior": pl.Float32(),  # polarity from the word lists, −1 to 1; 0 for most words
        "weight": pl.Float32(),  # 1, scaled by a degree word and made negative by a negator
    }
)

GOLDEN_RATIO = 0.6180339887498949  # its multiples spread evenly between 0 and 1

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


def by_language(tokens: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The tokens of each language, in a fixed order."""
    parts = tokens.partition_by("language", as_dict=True)
    return {str(language): parts[language,] for (language,) in sorted(parts)}


def batches(tokens: pl.DataFrame, size: int = 500_000) -> Iterator[pl.DataFrame]:
    """Slices of about `size` tokens that cut no review, so that working columns stay small."""
    start = length = 0
    for review_length in tokens["review"].rle().struct.field("len"):
        length += review_length
        if length >= size:
            yield tokens.slice(start, length)
            start, length = start + length, 0
    if length:
        yield tokens.slice(start, length)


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


def changes(*columns: str) -> pl.Expr:
    """Whether a row differs from the one above in any of these columns."""
    return pl.any_horizontal(pl.col(name).ne_missing(pl.col(name).shift()) for name in columns)
