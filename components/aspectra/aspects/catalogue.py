"""One language's aspects, and the choice among them for each pair."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from aspectra.aspects.implicit import Cues
from aspectra.aspects.lookup import Matrix, spans, totals
from aspectra.aspects.naming import TermAspects
from aspectra.aspects.opinions import GENERAL
from aspectra.aspects.pairs import HAS_OPINION, HAS_TERM, TERM
from aspectra.aspects.space import Space
from aspectra.storage import Stored
from aspectra.topics.lda import TopicModel

OWN, CLAUSE, SENTENCE = 0.5, 0.3, 0.5  # the weights of an opinion's word and its surroundings
DAMPING = 0.4  # n words are not independent: their sum is divided by n to this power
MIN_CERTAINTY, MIN_LIKELIHOOD = 0.5, 0.6  # either names an implicit aspect
STRAY, LOOSE = 0.7, 0.9  # an opinion this certain of another aspect breaks a link this weak
ALONE = 1.5  # the weight of a sentence's words where it has no pair
MIN_ALONE = 0.3
NAMED = pl.col("aspect") != GENERAL
IN_SENTENCE = ["review", "sentence", "aspect"]


@dataclass(frozen=True)
class Catalogue(Stored):
    names: list[str]  # GENERAL first
    always: dict[str, str]  # the stems that decide the aspect whatever the term, and that aspect
    terms: TermAspects
    cues: Cues

    @classmethod
    def fit(
        cls,
        tokens: pl.DataFrame,
        pairs: pl.DataFrame,
        seeds: pl.DataFrame,
        space: Space,
        topics: TopicModel | None,
    ) -> Self:
        names = [GENERAL, *sorted(set(seeds["aspect"]) - {GENERAL})]
        always = dict(seeds.filter(kind="always").select("stem", "aspect").iter_rows())
        terms = TermAspects.fit(seeds.filter(kind="term"), names, space)
        cues = Cues.fit(tokens, pairs, terms.evidence(pairs), seeds, names, topics, space)
        return cls(names, always, terms, cues)

    def assign(self, tokens: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
        """The pairs with an `aspect`, and one more for each aspect that only cue words show."""
        lifts = self.cues.lifts[tokens["stem"]]
        context = OWN * self.cues.lifts[pairs["stem"]]
        for unit, weight in (("clause", CLAUSE), ("sentence", SENTENCE)):
            size, of_word, of_pair = spans(tokens, pairs, unit)
            around = totals(of_word, lifts, size) / np.bincount(of_word)[:, None] ** DAMPING
            context += weight * around[of_pair]
        named = _adopt(self._choose(pairs, context))

        certainty = self.cues.certainty(ALONE * around)
        best = certainty.argmax(axis=1)[of_word]
        words = tokens.with_columns(
            aspect=pl.Series(self.names).gather(best),
            certainty=certainty.max(axis=1)[of_word],
            lift=lifts[np.arange(len(best)), best],
        )
        return pl.concat([named, self._hints(words, named)], how="diagonal")

    def _always(self) -> pl.Expr:
        return pl.col("stem").replace_strict(self.always, default=None, return_dtype=pl.String)

    def _choose(self, pairs: pl.DataFrame, context: Matrix) -> pl.DataFrame:
        likely, certainty = self.cues.likelihood(context), self.cues.certainty(context)
        explicit = (self.terms.evidence(pairs) + likely).argmax(axis=1)
        clear = (certainty >= MIN_CERTAINTY) | (likely >= MIN_LIKELIHOOD)
        implicit = (clear * likely).argmax(axis=1)
        own = self.cues.certainty(self.cues.lifts[pairs["stem"]])
        # A general term takes its opinion's aspect: "the place is cozy" is about the ambience.
        told = np.where(own.max(axis=1) > MIN_CERTAINTY, own.argmax(axis=1), 0)
        explicit = np.where(explicit == 0, told, explicit)
        # "The price is high, but it is delicious" does not call the price delicious.
        stray = (own.max(axis=1) > STRAY) & (own.argmax(axis=1) != explicit)
        held = pairs["head"].is_not_null() & ~((pairs["strength"] <= LOOSE) & pl.Series(stray))
        aspect = pl.Series(self.names).gather(np.where(held, explicit, implicit))
        return pairs.with_columns(
            pl.when(held).then(pl.col(TERM)), aspect=pl.coalesce(self._always(), aspect)
        ).filter(HAS_TERM | NAMED | (pl.col("prior") != 0))

    def _hints(self, words: pl.DataFrame, named: pl.DataFrame) -> pl.DataFrame:
        """Words such as "$", and the most telling word of a clear sentence with no other pair."""
        telling = (
            words.filter(pl.col("certainty") >= MIN_ALONE, NAMED, ~pl.col("stop"))
            .filter(pl.col("tag") != "noun", pl.col("lift") > 0, prior=0)
            .join(
                named.filter(HAS_TERM | NAMED),
                ["review", "sentence"],
                "anti",
                maintain_order="left",
            )
            .sort("lift", descending=True, maintain_order=True)
        )
        return (
            pl.concat([words.with_columns(aspect=self._always()).drop_nulls("aspect"), telling])
            .join(named, IN_SENTENCE, "anti", maintain_order="left")
            .unique(IN_SENTENCE, keep="first", maintain_order=True)
            .rename({"start": "opinion_start", "end": "opinion_end"})
            .select(pl.selectors.by_name(named.columns, require_all=False))
        )


def _adopt(named: pl.DataFrame) -> pl.DataFrame:
    """An implicit opinion takes the term that names its aspect in the same sentence, if any."""
    hosts = (
        named.filter(HAS_TERM, NAMED).unique(IN_SENTENCE, keep="first").select(*IN_SENTENCE, *TERM)
    )
    return (
        named.join(hosts, IN_SENTENCE, "left", maintain_order="left")
        .with_columns(pl.coalesce(name, f"{name}_right") for name in TERM)
        .select(named.columns)
        .unique(["review", "term_start", "opinion_start"], keep="first", maintain_order=True)
        .filter(
            HAS_TERM | (pl.len().over("review", "opinion_start") == 1),
            HAS_OPINION | (pl.len().over("review", "term_start") == 1),
        )
    )
