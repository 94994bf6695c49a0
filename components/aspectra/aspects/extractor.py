"""Finds terms and the opinions about them, in any mix of languages."""

from dataclasses import dataclass
from typing import Self

import polars as pl

from aspectra.aspects import bootstrap
from aspectra.aspects.annotations import Annotations
from aspectra.aspects.pairs import PAIRS, Rules
from aspectra.aspects.seeds import given_seeds
from aspectra.aspects.settings import AspectSettings
from aspectra.aspects.space import Space
from aspectra.storage import Stored
from aspectra.text.embedding import Embeddings
from aspectra.text.tokenizer import LANGUAGES
from aspectra.text.tokens import batches, by_language


@dataclass(frozen=True)
class Extractor(Stored):
    rules: dict[str, Rules]  # for every language, even one that the corpus lacks

    @classmethod
    def fit(
        cls,
        documents: pl.DataFrame,
        tokens: pl.DataFrame,
        embeddings: Embeddings,
        settings: AspectSettings,
        annotations: Annotations,
        seed: int,
    ) -> Self:
        rules = {}
        for language in LANGUAGES:
            part, space = tokens.filter(language=language), Space.of(embeddings, language)
            phrases = pl.DataFrame(schema={"first": pl.String, "second": pl.String})
            if language in embeddings.languages:
                phrases = embeddings.languages[language].phrases
            seeds = given_seeds(settings, language)
            rules[language] = bootstrap.learn(language, part, space, phrases, seeds)
        return cls(rules)

    def pairs(self, tokens: pl.DataFrame) -> pl.DataFrame:
        """The `PAIRS` table, in reading order. A review's pairs depend on no other review."""
        parts = [
            self.rules[language].pairs(part)
            for batch in batches(tokens)
            for language, part in by_language(batch).items()
        ]
        return pl.concat([PAIRS.to_frame(), *parts]).sort("review", maintain_order=True)
