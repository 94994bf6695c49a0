"""Senti-PTF: Rat-PTF with channels for sentiment, helpfulness and each aspect."""

from dataclasses import dataclass

from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.rat_ptf import RatPtf


@dataclass(frozen=True)
class SentiPtf(RatPtf):
    """Beyond the paper, the biases of the text's channels inform those of the rating.

    They are removed before the factorization, which would otherwise lose what text tells best:
    that an item is spoken of more warmly than its few stars show.
    """

    ratings_only = False

    def raw_parts(self, history: History) -> list[Part]:
        return [*super().raw_parts(history), *self.channels.tones(history)]
