"""Finds terms and the opinions about them, in any mix of languages."""

from dataclasses import dataclass
from typing import Self

import polars as pl

from aspectra.aspects import bootstrap
from aspectra.aspects.annotations import Annotations
from aspectra.aspects.pairs import PAIRS, Rules, prune
from aspectra.aspects.seeds import given_seeds, nearest_preset, preset_seeds
from aspectra.aspects.settings import AspectSettings
from aspectra.aspects.tagger import Tagger
from aspectra.storage import Stored
from aspectra.text.embedding import Embeddings
from aspectra.text.tokenizer import LANGUAGES
from aspectra.text.tokens import by_language, each_language, sample

MAX_TOKENS = 1_000_000  # of each language to learn from; more change little


@dataclass(frozen=True)
class Extractor(Stored):
    preset: str  # the one nearest to the corpus, whatever the settings say
    rules: dict[str, Rules]  # for every language, even one that the corpus lacks
    taggers: dict[str, Tagger]  # for the languages with annotated terms

    @classmethod
    def fit(
        cls,
        tokens: pl.DataFrame,
        embeddings: Embeddings,
        settings: AspectSettings,
        annotations: Annotations,
        seed: int,
    ) -> Self:
        preset, rules, taggers = nearest_preset(sample(tokens, MAX_TOKENS, seed)), {}, {}
        for language in LANGUAGES:
            words = sample(tokens.filter(language=language), MAX_TOKENS, seed)
            seeds = given_seeds(settings, language)
            if settings.preset == "auto":
                seeds = pl.concat([seeds, preset_seeds(preset, language)])
            rules[language] = bootstrap.learn(language, words, embeddings.of(language), seeds)
        for language, words in by_language(annotations.tokens).items():
            if len(terms := annotations.terms.join(words, "review", "semi")):
                taggers[language] = Tagger.fit(words, terms, rules[language])
        return cls(preset, rules, taggers)

    def pairs(self, tokens: pl.DataFrame) -> pl.DataFrame:
        """The `PAIRS` table, in reading order. A review's pairs depend on no other review."""
        parts = each_language(self._pairs, tokens)
        return pl.concat([PAIRS.to_frame(), *parts]).sort("review", maintain_order=True)

    def _pairs(self, language: str, tokens: pl.DataFrame) -> pl.DataFrame:
        rules = self.rules[language]
        marked = rules.roles(tokens)
        if tagger := self.taggers.get(language):
            return rules.candidates(tagger.retag(marked, rules)).select(PAIRS.names())
        return prune(rules.candidates(marked)).select(PAIRS.names())
