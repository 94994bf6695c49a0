"""The topic models by name, fitted and scored for each language of a corpus."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from pydantic import Field, field_validator

from aspectra.errors import suggest
from aspectra.storage import Stored
from aspectra.text.embedding import Embeddings
from aspectra.text.tokens import by_language
from aspectra.topics.lda import TopicModel
from aspectra.topics.quality import TOP_WORDS, coherence, completion
from aspectra.topics.semantic import SemanticLda
from aspectra.topics.settings import LdaSettings

MODELS: dict[str, type[TopicModel]] = {"lda": TopicModel, "semantic_lda": SemanticLda}

DESCRIPTION = pl.Schema(
    {
        "language": pl.String(),
        "topic": pl.UInt32(),
        "prevalence": pl.Float64(),
        "words": pl.List(pl.String()),
    }
)


class TopicSettings(LdaSettings):
    models: list[str] = Field(min_length=1)

    @field_validator("models")
    @classmethod
    def _refuse_unknown_models(cls, names: list[str]) -> list[str]:
        for name in names:
            if name not in MODELS:
                raise ValueError(f"{name} is not a topic model. {suggest(name, MODELS)}")
        return names


@dataclass(frozen=True)
class Topics(Stored):
    languages: dict[str, TopicModel]

    @classmethod
    def fit(
        cls,
        name: str,
        tokens: pl.DataFrame,
        embeddings: Embeddings,
        settings: TopicSettings,
        seed: int,
    ) -> Self:
        return cls(
            {
                language: MODELS[name].fit(part, embeddings.languages[language], settings, seed)
                for language, part in by_language(tokens).items()
            }
        )

    def evaluate(self, tokens: pl.DataFrame) -> dict[str, float]:
        """Perplexity and coherence on held-out tokens, or nothing if no word can be scored.

        A language counts in both by its number of scored words.
        """
        surprises, coherences = [], []
        for language, part in by_language(tokens).items():
            if model := self.languages.get(language):
                corpus = model.vocabulary.encode(part)
                if np.any(corpus.lengths > 1):
                    surprises.append(-completion(model, corpus))
                    coherences.append(coherence(model, corpus))
        if not surprises:
            return {}
        return {
            "perplexity": float(np.exp(np.concatenate(surprises).mean())),
            "coherence": float(np.average(coherences, weights=[len(s) for s in surprises])),
        }

    def describe(self) -> pl.DataFrame:
        """Each topic's likeliest words, with a language's most prevalent topics first."""
        rows = [
            (language, topic, float(model.prevalence[topic]), model.stems["word"][top].to_list())
            for language, model in self.languages.items()
            for topic, top in enumerate(model.top_words(TOP_WORDS))
            if len(top)
        ]
        table = pl.DataFrame(rows, DESCRIPTION, orient="row")
        return table.sort("language", -pl.col("prevalence"), "topic")
