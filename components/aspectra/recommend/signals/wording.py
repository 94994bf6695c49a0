"""What reviews are about: their words, and the topics that the words fall into."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from aspectra.recommend.arrays import Floats
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.signals.signal import Signal, choices, likeness, surprises
from aspectra.recommend.sparse import (
    SparseMatrix,
    directions,
    largest,
    room,
    scale_columns,
    unit_rows,
    unit_vectors,
)
from aspectra.storage import Stored

ITEM_WORDS, USER_WORDS = 500, 200  # the length of a profile
TOPICS = 64

OWN_WORDS = "what its reviews share with yours"
LIKENESS = "its likeness to the items that you reviewed"


@dataclass(frozen=True)
class WordProfiles(Stored):
    """A profile is the TF-IDF vector of all that was written of one item, or by one user.

    An item has one from its first review on, which is how it can be recommended so early.
    """

    rarity: Floats  # of each word among items
    by_word: SparseMatrix  # word × item

    @classmethod
    def fit(cls, history: History) -> Self:
        counts = history.word_counts("column")
        rarity = np.log((counts.shape[0] + 1) / (counts.sign().sum(axis=0) + 0.5))
        profiles = _profiles(counts, rarity, room(ITEM_WORDS, counts.shape[0]))
        return cls(rarity, SparseMatrix.of(profiles.T))

    def of_users(self, history: History) -> csr_array:
        return _profiles(history.word_counts("row"), self.rarity, USER_WORDS)


@dataclass(frozen=True)
class Wording(Signal):
    profiles: WordProfiles
    word_topics: Floats  # word × topic, by latent semantic analysis of the items' profiles
    item_topics: Floats  # item × topic, at length 1

    @classmethod
    def learn(cls, history: History, seed: int) -> Self:
        profiles = WordProfiles.fit(history)
        by_item = csr_array(profiles.by_word.matrix.T)
        word_topics = directions(by_item, TOPICS, seed)
        return cls(profiles, word_topics, unit_vectors(by_item @ word_topics))

    def for_lists(self, history: History) -> dict[str, Part]:
        own, topics = self.profiles.of_users(history), self.item_topics.T.copy("C")
        return {
            "own words": Part(OWN_WORDS, own, self.profiles.by_word.matrix, quoted_words(history)),
            "own topics": Part(OWN_WORDS, csr_array(unit_vectors(own @ self.word_topics)), topics),
            "topics": likeness(LIKENESS, choices(history), self.item_topics),
        }

    def for_ratings(self, history: History) -> dict[str, Part]:
        apart = unit_vectors(self.item_topics - self.item_topics.mean(axis=0))
        return {"topics": likeness("your ratings of items like it", surprises(history), apart)}


def quoted_words(history: History) -> pl.Series:
    """The details of a part whose factors are words."""
    return history.words.select(pl.format("the word “{}”", "word")).to_series()


def _profiles(counts: csr_array, rarity: Floats, length: int) -> csr_array:
    return unit_rows(largest(scale_columns(counts.log1p(), rarity), length))
