"""PORE: an item scores well if it is good at the aspects that this user minds."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from pydantic import PositiveFloat
from scipy.sparse import csr_array

from aspectra.recommend.baseline import Baseline
from aspectra.recommend.calibrated import Calibrated
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.preferences import HIGHEST, LOWEST, Preferences
from aspectra.settings import Section


@dataclass(frozen=True)
class Pore(Calibrated):
    """PORE's score is not a rating. Its lead over a usual item's is added to the biases."""

    class Settings(Section):
        shrinkage: PositiveFloat

    baseline: Baseline
    preferences: Preferences

    @classmethod
    def learn_raw(cls, history: History, settings: Settings, seed: int) -> Self:
        baseline = Baseline.fit(history.ratings, history.shape)
        preferences = Preferences.fit(history, settings.shrinkage)
        return cls(history, settings.model_dump(), baseline, preferences)

    def raw_parts(self, history: History) -> list[Part]:
        stars_per_point = (history.scale.high - history.scale.low) / (HIGHEST - LOWEST)
        lead = stars_per_point * (self.preferences.quality - self.preferences.usual)
        opinions = Part(
            "what reviewers say of it",
            users=csr_array(self.preferences.weights(history)),
            items=np.ascontiguousarray(lead.T),
            details="on " + pl.Series(history.aspects, dtype=pl.String),
        )
        return [*self.baseline.parts(history), opinions]
