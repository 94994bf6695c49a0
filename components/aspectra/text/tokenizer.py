"""From documents in any mix of languages to the token table."""

from dataclasses import dataclass
from typing import Self

import polars as pl

from aspectra.storage import Stored
from aspectra.text import scope
from aspectra.text.ar.segmenter import Arabic
from aspectra.text.detection import detect
from aspectra.text.en.segmenter import English
from aspectra.text.segmenter import Segmenter, TextSettings
from aspectra.text.tokens import CONTENT_TAGS, TOKENS, tagged
from aspectra.text.zh.segmenter import Chinese
from aspectra.threads import side_by_side

__all__ = ["LANGUAGES", "TextSettings", "Tokenizer"]

LANGUAGES: dict[str, type[Segmenter]] = {"ar": Arabic, "en": English, "zh": Chinese}
BATCH = 5_000  # reviews at a time, so that working columns stay small


@dataclass(frozen=True)
class Tokenizer(Stored):
    language: str  # a language's code, or auto to detect it for each review
    segmenters: dict[str, Segmenter]

    @classmethod
    def fit(
        cls, documents: pl.DataFrame, settings: TextSettings, language: str, dictionary: str
    ) -> Self:
        """`dictionary` is the content of the user's jieba dictionary, or empty."""
        documents = _with_language(documents, language)
        segmenters = {
            code: kind.fit(documents.filter(language=code), settings, dictionary)
            for code, kind in LANGUAGES.items()
        }
        return cls(language, segmenters)

    def languages(self, documents: pl.DataFrame) -> pl.DataFrame:
        """`review` and `language`. A review whose language is `other` gets no tokens."""
        return _with_language(documents, self.language).select("review", "language")

    def tokenize(self, documents: pl.DataFrame) -> pl.DataFrame:
        """The token table, in order of review. A review's tokens depend on no other review."""
        batches = documents.sort("review").iter_slices(BATCH)
        return pl.concat([TOKENS.to_frame(), *side_by_side(self._tokenize_batch, batches)])

    def _tokenize_batch(self, documents: pl.DataFrame) -> pl.DataFrame:
        groups = _with_language(documents, self.language).group_by("language", maintain_order=True)
        tables = [self.tokenize_as(code, group) for (code,), group in groups if code in LANGUAGES]
        tokens = pl.concat([TOKENS.to_frame(), *tables])
        return tokens.sort("review", maintain_order=True) if len(tables) > 1 else tokens

    def tokenize_as(self, language: str, documents: pl.DataFrame) -> pl.DataFrame:
        """The token table of documents that are known to be in this language."""
        segmenter = self.segmenters[language]
        return (
            scope.number_clauses(segmenter.words(documents).lazy())
            .with_columns(stop=~tagged(*CONTENT_TAGS), prior=scope.prior(segmenter.syntax))
            .with_columns(
                language=pl.lit(language),
                weight=scope.weight(segmenter.syntax),
            )
            .select(TOKENS.names())
            .cast(TOKENS)
            .collect(engine="in-memory")  # a lazy query works out a repeated expression once
        )


def _with_language(documents: pl.DataFrame, setting: str) -> pl.DataFrame:
    language = detect(documents["text"]) if setting == "auto" else pl.repeat(setting, pl.len())
    return documents.with_columns(language=language)
