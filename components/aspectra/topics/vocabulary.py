"""The words that topics are made of: content words, with multi-word aspects joined."""

from dataclasses import dataclass
from typing import Self

import polars as pl

from aspectra.storage import Stored
from aspectra.text.tokens import begins_phrase
from aspectra.topics.corpus import Corpus

MIN_COUNT = 3
MAX_STEMS = 30_000


@dataclass(frozen=True)
class Vocabulary(Stored):
    stems: pl.DataFrame  # stem, word (its commonest form): most frequent first
    phrases: pl.DataFrame  # first, second: read as the one stem "first second"

    @classmethod
    def fit(cls, tokens: pl.DataFrame, phrases: pl.DataFrame) -> Self:
        stems = (
            content_words(tokens, phrases)
            .group_by("stem", "word")
            .len()
            .sort("len", "word", descending=[True, False])
            .group_by("stem")
            .agg(pl.col("word").first(), pl.col("len").sum())
            .filter(pl.col("len") >= MIN_COUNT)
            .sort("len", "stem", descending=[True, False])
        )
        return cls(stems.head(MAX_STEMS).drop("len"), phrases)

    def encode(self, tokens: pl.DataFrame) -> Corpus:
        """The known words of each review that has any."""
        numbers = self.stems.select("stem", number=pl.int_range(pl.len(), dtype=pl.Int32))
        known = content_words(tokens, self.phrases).join(numbers, on="stem", maintain_order="left")
        lengths = known["review"].rle().struct.field("len").cast(pl.Int32)
        return Corpus(known["number"].to_numpy(writable=True), lengths.to_numpy(), len(self.stems))


def content_words(tokens: pl.DataFrame, phrases: pl.DataFrame) -> pl.DataFrame:
    """`review`, `stem` and `word` with no stop words, and a phrase that holds a noun as one row."""

    def following(column: str) -> pl.Expr:
        return pl.col(column).shift(-1)

    is_phrase = pl.all_horizontal(
        begins_phrase(phrases),
        pl.col("review") == following("review"),
        pl.col("clause") == following("clause"),
        ~pl.col("stop") & ~following("stop"),
        (pl.col("tag") == "noun") | (following("tag") == "noun"),
    ).fill_null(False)
    # Where phrases overlap, as in "flat iron steak", the earlier one takes the shared word.
    row = pl.int_range(pl.len())
    run_start = pl.when(pl.col("phrase") != pl.col("phrase").shift(fill_value=False)).then(row)
    opens = pl.col("phrase") & ((row - run_start.forward_fill()) % 2 == 0)
    space = pl.when(following("start") > pl.col("end")).then(pl.lit(" ")).otherwise(pl.lit(""))
    return (
        tokens.with_columns(phrase=is_phrase)
        .select("review", "stem", "word", "start", "end", "stop", opens=opens)
        .filter(~pl.col("stop"))
        .with_columns(
            stem=pl.when("opens").then(pl.col("stem") + " " + following("stem")).otherwise("stem"),
            word=pl.when("opens")
            .then(pl.col("word") + space + following("word"))
            .otherwise("word"),
        )
        .filter(~pl.col("opens").shift(fill_value=False))
        .select("review", "stem", "word")
    )
