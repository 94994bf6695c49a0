"""The mean rating, plus how the user tends to rate, plus how the item tends to be rated."""

from dataclasses import dataclass
from typing import Self

from pydantic import PositiveFloat

from aspectra.recommend.baseline import Baseline
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.recommender import Recommender
from aspectra.settings import Section


@dataclass(frozen=True)
class Bias(Recommender):
    class Settings(Section):
        shrinkage: PositiveFloat

    predicts_ratings = True

    baseline: Baseline

    @classmethod
    def learn(cls, history: History, settings: Settings, seed: int) -> Self:
        baseline = Baseline.fit(history.ratings, history.shape, settings.shrinkage)
        return cls(history, settings.model_dump(), baseline)

    def parts(self, history: History) -> list[Part]:
        return self.baseline.parts(history)
