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

__all__ = ["LANGUAGES", "TextSettings", "Tokenizer"]

LANGUAGES: dict[str, type[Segmenter]] = {"ar": Arabic, "en": English, "zh": Chinese}
BATCH = 10_000  # reviews at a time, so that working columns stay small


@dataclass(frozen=True)
class Tokenizer(Stored):
    language: str  # a language's code, or auto to detect it for each review
    segmenters: dict[str, Segmenter]

    @classmethod
    def fit(
        cls, documents: pl.DataFrame, settings: TextSettings, language: str, dictionary: str
    ) -> Self:
        """`dictionary` is the content of the user's jieba dictionary, or empty."""
        documents = documents.with_columns(language=_language(language))
        segmenters = {
            code: kind.fit(documents.filter(language=code), settings, dictionary)
            for code, kind in LANGUAGES.items()
        }
        return cls(language, segmenters)

    def languages(self, documents: pl.DataFrame) -> pl.DataFrame:
        """`review` and `language`. A review whose language is `other` gets no tokens."""
        return documents.select("review", language=_language(self.language))

    def tokenize(self, documents: pl.DataFrame) -> pl.DataFrame:
        """The token table, in order of review. A review's tokens depend on no other review."""
        parts = [TOKENS.to_frame()]
        for batch in documents.sort("review").iter_slices(BATCH):
            groups = batch.group_by(language=_language(self.language), maintain_order=True)
            tables = [
                self.tokenize_as(code, group) for (code,), group in groups if code in LANGUAGES
            ]
            if len(tables) > 1:
                tables = [pl.concat(tables).sort("review", maintain_order=True)]
            parts += tables
        return pl.concat(parts)

    def tokenize_as(self, language: str, documents: pl.DataFrame) -> pl.DataFrame:
        """The token table of documents that are known to be in this language."""
        segmenter = self.segmenters[language]
        return (
            scope.number_clauses(segmenter.words(documents))
            .with_columns(stop=~tagged(*CONTENT_TAGS), prior=scope.prior(segmenter.syntax))
            .with_columns(
                language=pl.lit(language),
                weight=scope.weight(segmenter.syntax),
            )
            .select(TOKENS.names())
            .cast(TOKENS)
        )


def _language(setting: str) -> pl.Expr:
    return detect(pl.col("text")) if setting == "auto" else pl.repeat(setting, pl.len())
