"""Senti-PTF: Rat-PTF with channels for sentiment, helpfulness and each aspect."""

from dataclasses import dataclass

from aspectra.recommend.rat_ptf import RatPtf


@dataclass(frozen=True)
class SentiPtf(RatPtf):
    ratings_only = False
