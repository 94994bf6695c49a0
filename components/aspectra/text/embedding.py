"""Word vectors and two-word phrases, learned from the corpus."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray
from pydantic import PositiveInt

from aspectra.settings import Section
from aspectra.storage import Stored
from aspectra.text.tokens import by_language, changes, sample

MIN_COUNT = 3
MIN_PHRASE_COUNT = 5
MIN_PHRASE_NPMI = 0.4
TOKEN_BUDGET = 3_000_000  # the most to learn from; `epochs: auto` repeats fewer up to it
STEMS = pl.Schema({"stem": pl.String(), "count": pl.Int64()})
PHRASES = pl.Schema({"first": pl.String(), "second": pl.String()})


class EmbedSettings(Section):
    dimensions: PositiveInt
    epochs: PositiveInt | Literal["auto"]


@dataclass(frozen=True)
class Embedding(Stored):
    """One language's vectors and phrases. Both are empty for a corpus with no repeated words."""

    stems: pl.DataFrame  # stem, count: one row a vector, most frequent first
    vectors: NDArray[np.float32]  # of unit length
    phrases: pl.DataFrame  # first, second: two stems that belong together

    @classmethod
    def fit(
        cls, tokens: pl.DataFrame, settings: EmbedSettings, seed: int, *, skip_gram: bool = True
    ) -> Self:
        from gensim.models import Word2Vec

        words = sample(tokens, TOKEN_BUDGET, seed).filter(pl.col("tag") != "punctuation")
        sentences = (
            words.group_by("review", "sentence", maintain_order=True).agg("stem")["stem"].to_list()
        )
        epochs = settings.epochs
        if epochs == "auto":
            epochs = int(np.clip(TOKEN_BUDGET // max(len(words), 1), 1, 20))
        # One worker, because word2vec is not repeatable with more.
        model = Word2Vec(
            vector_size=settings.dimensions,
            min_count=MIN_COUNT,
            sg=int(skip_gram),
            workers=1,
            seed=seed,
        )
        model.build_vocab(sentences)
        stems = model.wv.index_to_key
        if stems:
            model.train(sentences, total_examples=len(sentences), epochs=epochs)
        counts = [int(model.wv.get_vecattr(stem, "count")) for stem in stems]
        known = pl.DataFrame([stems, counts], STEMS, orient="col")
        return cls(known, model.wv.get_normed_vectors(), _phrases(words, known))


def _phrases(words: pl.DataFrame, stems: pl.DataFrame) -> pl.DataFrame:
    """The pairs with a high NPMI: what gensim's `Phrases` finds, several times faster."""
    together = pl.col("len") / len(words)
    by_chance = (pl.col("count") / len(words)) * (pl.col("count_right") / len(words))
    first = pl.when(~changes("review", "sentence")).then(pl.col("stem").shift())
    return (
        words.group_by(first=first, second="stem")
        .len()
        .filter(pl.col("len") >= MIN_PHRASE_COUNT)
        .join(stems, left_on="first", right_on="stem")
        .join(stems, left_on="second", right_on="stem")
        .filter((together / by_chance).log() / -together.log() > MIN_PHRASE_NPMI)
        .select(PHRASES.names())
        .sort(PHRASES.names())
    )


@dataclass(frozen=True)
class Embeddings(Stored):
    languages: dict[str, Embedding]

    def of(self, language: str) -> Embedding:
        """The language's embedding, which is empty if the corpus has none of it."""
        stems, phrases = STEMS.to_frame(), PHRASES.to_frame()
        return self.languages.get(language, Embedding(stems, np.zeros((0, 1), np.float32), phrases))

    @classmethod
    def fit(cls, tokens: pl.DataFrame, settings: EmbedSettings, seed: int) -> Self:
        parts = by_language(tokens).items()
        return cls({language: Embedding.fit(part, settings, seed) for language, part in parts})
