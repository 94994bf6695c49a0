"""The token table: one row a token, in reading order. All later text work is done on it."""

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
        "tag": pl.String(),  # noun, adjective, verb, negator, degree, contrast, punctuation, ...
        "stop": pl.Boolean(),  # says nothing about a topic: function words, numbers, punctuation
        "prior": pl.Float32(),  # polarity from the word lists, −1 to 1; 0 for most words
        "weight": pl.Float32(),  # 1, scaled by a degree word and made negative by a negator
    }
)


def by_language(tokens: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The tokens of each language, in a fixed order."""
    parts = tokens.partition_by("language", as_dict=True)
    return {str(language): parts[language,] for (language,) in sorted(parts)}
