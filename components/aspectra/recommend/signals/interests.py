"""Which aspects a user writes about, against those that an item is known for."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from aspectra.recommend.arrays import Floats
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.signals.signal import Signal

SHRINKAGE = 10  # mentions


@dataclass(frozen=True)
class Interests(Signal):
    usual: Floats  # each aspect's share of all mentions
    known_for: Floats  # aspect × item: the log of its share of the item's mentions, over the usual

    @classmethod
    def learn(cls, history: History, seed: int) -> Self:
        counts = history.by_aspect("column")
        usual = (counts.sum(axis=0) + 1) / (counts.sum() + len(history.aspects))
        return cls(usual, np.log(_shares(counts, usual) / usual).T.copy("C"))

    def for_lists(self, history: History) -> dict[str, Part]:
        keenness = csr_array(_shares(history.by_aspect("row"), self.usual) - self.usual)
        return {
            "aspects": Part("the aspects that its reviewers dwell on", keenness, self.known_for)
        }


def _shares(counts: Floats, usual: Floats) -> Floats:
    shares: Floats = (counts + SHRINKAGE * usual) / (counts.sum(axis=1, keepdims=True) + SHRINKAGE)
    return shares
