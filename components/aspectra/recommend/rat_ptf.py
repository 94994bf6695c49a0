"""Rat-PTF: probabilistic tensor factorization of the ratings alone."""

from dataclasses import dataclass
from typing import ClassVar, Self

from pydantic import PositiveInt

from aspectra.recommend.calibrated import Calibrated
from aspectra.recommend.channels import Channels
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.ptf import Ptf
from aspectra.settings import Section


@dataclass(frozen=True)
class RatPtf(Calibrated):
    class Settings(Section):
        rank: PositiveInt
        iterations: PositiveInt

    ratings_only: ClassVar[bool] = True

    channels: Channels
    ptf: Ptf

    @classmethod
    def learn_raw(cls, history: History, settings: Settings, seed: int) -> Self:
        channels = Channels.fit(history, cls.ratings_only)
        ptf = Ptf.fit(channels.tensor(history), settings.rank, settings.iterations, seed)
        return cls(history, settings.model_dump(), channels, ptf)

    def raw_parts(self, history: History) -> list[Part]:
        users = self.ptf.place(self.channels.tensor(history))
        _, items, channels = self.ptf.factors
        return self.channels.parts(history, users, items.mean, channels.mean)
