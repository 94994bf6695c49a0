"""Turns pairs into opinions, each with an aspect, a polarity and its place in the text."""

from dataclasses import dataclass
from typing import Self

import polars as pl

from aspectra.aspects.annotations import Annotations
from aspectra.aspects.catalogue import Catalogue
from aspectra.aspects.discovery import common_terms, discover, remainder
from aspectra.aspects.extractor import Extractor
from aspectra.aspects.opinions import OPINIONS, quote
from aspectra.aspects.polarity import Polarity
from aspectra.aspects.seeds import annotated_seeds, given_seeds, merge
from aspectra.aspects.settings import AspectSettings
from aspectra.aspects.space import Space
from aspectra.storage import Stored
from aspectra.text.embedding import Embeddings
from aspectra.text.tokenizer import LANGUAGES
from aspectra.text.tokens import each_language, sample
from aspectra.topics.model import Topics

MAX_TOKENS = 2_000_000  # of each language to learn from; more change little
NEUTRAL = 0.15  # a score nearer to 0 is neutral


@dataclass(frozen=True)
class Miner(Stored):
    catalogues: dict[str, Catalogue]
    polarities: dict[str, Polarity]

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
        """`ratings` has `review` and `signed`, from −1 to 1, and may be empty."""
        words = {code: sample(tokens.filter(language=code), MAX_TOKENS, seed) for code in LANGUAGES}
        found = {code: _of_reviews(pairs, words[code]) for code in LANGUAGES}
        spaces = {code: Space.centred(embeddings.of(code)) for code in LANGUAGES}
        terms = {
            code: common_terms(
                documents, words[code], found[code], extractor.rules[code], spaces[code]
            )
            for code in LANGUAGES
        }

        taught = annotated_seeds(annotations.terms, extractor.pairs(annotations.tokens))
        seeds = {
            code: merge(given_seeds(settings, code), taught.filter(language=code).drop("language"))
            for code in LANGUAGES
        }
        if all(table.is_empty() for table in seeds.values()):
            seeds = discover(terms, spaces, topics, extractor.preset)

        catalogues, polarities = {}, {}
        for code, space in spaces.items():
            if settings.preset == "auto":
                seeds[code] = merge(seeds[code], remainder(terms[code], space, seeds[code]))
            model = topics.languages.get(code)
            catalogues[code] = Catalogue.fit(words[code], found[code], seeds[code], space, model)
            named = catalogues[code].assign(words[code], found[code])
            polarities[code] = Polarity.fit(words[code], named, ratings, space)
        return cls(catalogues, polarities)

    def opinions(
        self,
        documents: pl.DataFrame,
        tokens: pl.DataFrame,
        pairs: pl.DataFrame,
        out_of_fold: pl.Series | None = None,
    ) -> pl.DataFrame:
        """The `OPINIONS` table. The reviews in `out_of_fold` are read without their own ratings."""

        def mine(language: str, words: pl.DataFrame) -> pl.DataFrame:
            named = self.catalogues[language].assign(words, _of_reviews(pairs, words))
            scores = self.polarities[language].scores(words, named, out_of_fold)
            return _written(named.with_columns(scores), documents, words)

        parts = [OPINIONS.to_frame(), *each_language(mine, tokens)]
        place = pl.coalesce("opinion_start", "term_start")
        return pl.concat(parts).sort("review", place, "term_start", "aspect")


def _of_reviews(pairs: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    return pairs.filter(pl.col("review").is_in(tokens["review"].unique().implode()))


def _written(scored: pl.DataFrame, documents: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    sentences = tokens.group_by("review", "sentence").agg(
        sentence_start=pl.min("start"), sentence_end=pl.max("end")
    )
    polarity = (
        pl.when(pl.col("score") >= NEUTRAL)
        .then(pl.lit("positive"))
        .when(pl.col("score") <= -NEUTRAL)
        .then(pl.lit("negative"))
        .otherwise(pl.lit("neutral"))
    )
    return (
        scored.join(sentences, ["review", "sentence"])
        .join(documents, "review")
        .with_columns(term=quote("term"), opinion=quote("opinion"), polarity=polarity)
        .select(OPINIONS.names())
    )
