"""Which aspect a word points at where no term says (after Ekinci and Omurca, 2017)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from aspectra.aspects.lookup import Lookup, Matrix, positions, shares, spans, totals
from aspectra.aspects.naming import votes
from aspectra.aspects.space import Space
from aspectra.storage import Stored
from aspectra.topics.lda import TopicModel

# What each source counts for, beside one use of a word as the opinion on a term.
COMPANY = 0.5  # one use in a sentence with a term
TOPICAL = 6  # the word's topics
DOUBT = 3  # the aspects' usual shares
SMOOTHING = 10  # pairs that each aspect is given, so that none is impossible
NEIGHBOURS = 3
NEAR = 0.7  # the similarity at which a word starts to follow seeds
SEEDED = 0.9  # how far a seed is trusted over the corpus


@dataclass(frozen=True)
class Cues(Stored):
    usual: Matrix  # each aspect's share of the terms
    lifts: Lookup  # stems × aspects: log (p(aspect | word) / p(aspect))

    @classmethod
    def fit(
        cls,
        tokens: pl.DataFrame,
        pairs: pl.DataFrame,
        evidence: Matrix,
        seeds: pl.DataFrame,
        names: list[str],
        topics: TopicModel | None,
        space: Space,
    ) -> Self:
        """`evidence` is what each pair's term says of its aspect."""
        explicit = evidence / evidence.sum(axis=1, keepdims=True).clip(1)
        usual = shares(explicit.sum(axis=0) + SMOOTHING)
        stems = pl.concat([space.stems, seeds["stem"]]).unique(maintain_order=True)

        size, of_word, of_pair = spans(tokens, pairs, "sentence")
        company = _by_stem(tokens["stem"], shares(totals(of_pair, explicit, size))[of_word], stems)
        company *= usual / shares(company.sum(axis=0) + SMOOTHING)  # some aspects take more words
        counts = _by_stem(pairs["stem"], explicit, stems) + COMPANY * company + DOUBT * usual
        if topics:
            counts += TOPICAL * _through_topics(topics, pairs["head"], explicit)[stems]

        seeded, at = votes(seeds["aspect"], names), positions(seeds["stem"], stems)
        alike, nearness = space.borrow(stems, seeds["stem"], seeded, NEIGHBOURS)
        trust = np.interp(nearness, [NEAR, 1], [0, SEEDED])
        alike[at], trust[at] = seeded, SEEDED
        likely = trust * alike + (1 - trust) * shares(counts)
        return cls(usual, Lookup.of(stems, np.log(likely / usual)))

    def likelihood(self, lifts: Matrix) -> Matrix:
        """p(aspect | words), from the sum of the words' lifts."""
        return shares(self.usual * np.exp(lifts - lifts.max(axis=1, keepdims=True)))

    def certainty(self, lifts: Matrix) -> Matrix:
        """How far the words move each aspect from its usual share, 0, towards certain, 1."""
        room: Matrix = (1 - self.usual).clip(1e-9)
        return (self.likelihood(lifts) - self.usual) / room


def _by_stem(keys: pl.Series, values: Matrix, stems: pl.Series) -> Matrix:
    return totals(positions(keys, stems), values, len(stems) + 1)[:-1]


def _through_topics(model: TopicModel, heads: pl.Series, aspects: Matrix) -> Lookup:
    """p(aspect | word), as the sum over topics of p(aspect | topic) · p(topic | word)."""
    stems = model.stems["stem"]
    topics = shares((model.word_topic * model.prevalence).astype(np.float64))
    of_topic = shares(np.einsum("wt,wa->ta", topics, _by_stem(heads, aspects, stems)))
    return Lookup.of(stems, np.einsum("wt,ta->wa", topics, of_topic))
