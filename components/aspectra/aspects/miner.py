"""Turns pairs into opinions, each with an aspect, a polarity and its place in the text."""

from dataclasses import dataclass
from typing import Self

import polars as pl

from aspectra.aspects.annotations import Annotations
from aspectra.aspects.discovery import discover, nearest_preset
from aspectra.aspects.extractor import Extractor
from aspectra.aspects.naming import Namer
from aspectra.aspects.opinions import OPINIONS
from aspectra.aspects.polarity import Polarity
from aspectra.aspects.seeds import given_seeds, preset_seeds
from aspectra.aspects.settings import AspectSettings
from aspectra.aspects.space import Space
from aspectra.storage import Stored
from aspectra.text.embedding import Embeddings
from aspectra.text.tokenizer import LANGUAGES
from aspectra.text.tokens import by_language
from aspectra.topics.model import Topics

FOLDS = 5
NEUTRAL = 0.1  # a score nearer to 0 is neutral


@dataclass(frozen=True)
class Miner(Stored):
    namers: dict[str, Namer]
    polarity: Polarity
    folds: list[Polarity]  # each learned without the ratings of one fold of the reviews

    @classmethod
    def fit(
        cls,
        documents: pl.DataFrame,
        tokens: pl.DataFrame,
        pairs: pl.DataFrame,
        ratings: pl.DataFrame,
        embeddings: Embeddings,
        extractor: Extractor,
        topics: Topics,
        settings: AspectSettings,
        annotations: Annotations,
        seed: int,
    ) -> Self:
        namers, preset = {}, nearest_preset(pairs)
        for language in LANGUAGES:
            part, space = pairs.filter(language=language), Space.of(embeddings, language)
            seeds = given_seeds(settings, language)
            if seeds.is_empty():
                words = tokens.filter(language=language)
                seeds = discover(part, words, space, preset_seeds(preset, language))
            namers[language] = Namer.fit(part, space, seeds)
        ratings = ratings.drop_nulls("signed")
        folds = [Polarity.fit(pairs, ratings.filter(_fold() != fold)) for fold in range(FOLDS)]
        return cls(namers, Polarity.fit(pairs, ratings), folds)

    def opinions(
        self, documents: pl.DataFrame, tokens: pl.DataFrame, pairs: pl.DataFrame, out_of_fold: bool
    ) -> pl.DataFrame:
        """The `OPINIONS` table. `out_of_fold` keeps a training review's rating out of its own."""
        parts = []
        for language, part in by_language(pairs).items():
            named = part.with_columns(self.namers[language].aspects(part))
            if out_of_fold:
                for fold, polarity in enumerate(self.folds):
                    rows = named.filter(_fold() == fold)
                    parts.append(rows.with_columns(polarity.scores(rows)))
            else:
                parts.append(named.with_columns(self.polarity.scores(named)))
        if not parts:
            return OPINIONS.to_frame()
        return _written(pl.concat(parts).sort("review", maintain_order=True), documents, tokens)


def _fold() -> pl.Expr:
    return pl.col("review") % FOLDS


def _written(scored: pl.DataFrame, documents: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    def quote(part: str) -> pl.Expr:
        start, end = pl.col(f"{part}_start"), pl.col(f"{part}_end")
        return pl.col("text").str.slice(start, end - start)

    sentences = tokens.group_by("review", "sentence").agg(
        sentence_start=pl.min("start"), sentence_end=pl.max("end")
    )
    score = pl.col("score")
    return (
        scored.join(sentences, ["review", "sentence"], maintain_order="left")
        .join(documents, "review", maintain_order="left")
        .with_columns(
            term=quote("term"),
            opinion=quote("opinion"),
            polarity=pl.when(score >= NEUTRAL)
            .then(pl.lit("positive"))
            .when(score <= -NEUTRAL)
            .then(pl.lit("negative"))
            .otherwise(pl.lit("neutral")),
        )
        .select(OPINIONS.names())
    )
