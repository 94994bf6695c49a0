"""The words and aspects that a network knows, and tokens as the numbers that it reads."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from aspectra.sentiment.examples import Examples
from aspectra.sentiment.reading import closeness, read, wider_prior
from aspectra.storage import Stored
from aspectra.text.embedding import Embedding, EmbedSettings

UNKNOWN = 0  # the number of any other word or aspect
DIMENSIONS = 64
MAX_WORDS = 30_000

# What a network is told of each token beside its vector.
CUES = {
    "polarity": wider_prior() * pl.col("weight"),
    "negated": pl.col("weight") < 0,
    "contrast": pl.col("emphasis") - 1,
    "closeness": closeness().fill_null(1),
    "target": (pl.col("distance") == 0).fill_null(False),
}


@dataclass(frozen=True)
class NetworkVocabulary(Stored):
    stems: list[str]  # most frequent first, numbered from 1
    aspects: list[str]

    @classmethod
    def fit(
        cls, examples: Examples, skip_gram: bool, seed: int
    ) -> tuple[Self, NDArray[np.float32]]:
        """The vocabulary, and word2vec's vector for each of its numbers."""
        settings = EmbedSettings(dimensions=DIMENSIONS, epochs="auto")
        embedding = Embedding.fit(examples.tokens, settings, seed, skip_gram=skip_gram)
        vectors = embedding.vectors[:MAX_WORDS]
        # The vectors of a small corpus all point much the same way.
        vectors = vectors - vectors.sum(axis=0) / np.float32(max(len(vectors), 1))
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)
        aspects = examples.reviews["aspect"].drop_nulls().unique().sort().to_list()
        vocabulary = cls(embedding.stems["stem"].head(MAX_WORDS).to_list(), aspects)
        return vocabulary, np.pad(vectors, [(1, 0), (0, 0)])

    def encode(self, reviews: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
        """`row`, `word`, `aspect`, `sentence` and the CUES, by row. A review with no tokens is
        one unknown word, so that no network meets an empty sequence."""
        columns = {
            "word": _number("stem", self.stems),
            "aspect": _number("aspect", self.aspects),
            "sentence": pl.col("sentence").cast(pl.Int64),
            **{name: cue.cast(pl.Float32) for name, cue in CUES.items()},
        }
        rows = pl.DataFrame({"row": pl.int_range(len(reviews), dtype=pl.UInt32, eager=True)})
        blank = rows.with_columns(
            **dict.fromkeys(("word", "aspect", "sentence"), pl.lit(UNKNOWN, pl.Int64)),
            **dict.fromkeys(CUES, pl.lit(0, pl.Float32)),
        )
        found = pl.concat(
            [blank.clear(), *(b.select("row", **columns) for b in read(reviews, tokens))]
        )
        empty = blank.join(found, on="row", how="anti")
        return pl.concat([found, empty]).sort("row", maintain_order=True)


def _number(column: str, known: list[str]) -> pl.Expr:
    numbers = pl.col(column).cast(pl.Enum(known), strict=False).to_physical().cast(pl.Int64)
    return (numbers + 1).fill_null(UNKNOWN)
