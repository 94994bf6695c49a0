"""The hybrid for ratings: the biases, and whatever predicts what they leave."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from aspectra.recommend.arrays import cells
from aspectra.recommend.calibrated import STEEPEST
from aspectra.recommend.history import History
from aspectra.recommend.hybrid import Hybrid, Trial
from aspectra.recommend.part import Part
from aspectra.recommend.signals.company import Company
from aspectra.recommend.signals.fame import Fame
from aspectra.recommend.signals.names import Names
from aspectra.recommend.signals.signal import Signal
from aspectra.recommend.signals.tone import Tone
from aspectra.recommend.signals.traits import Traits
from aspectra.recommend.signals.wording import Wording
from aspectra.recommend.weights import rating_weights


@dataclass(frozen=True)
class RatingHybrid(Hybrid):
    predicts_ratings = True
    steepest = STEEPEST
    enough_reviews = 30_000
    signal_kinds: ClassVar[dict[str, type[Signal]]] = {
        "fame": Fame,
        "company": Company,
        "wording": Wording,
        "tone": Tone,
        "traits": Traits,
        "names": Names,
    }

    @classmethod
    def weigh(cls, trials: Iterator[Trial], seed: int) -> dict[str, float]:
        values, errors = [], []
        for model, rest, held_out in trials:
            evidence, pairs = model.evidence(rest), cells(held_out)
            expected = sum(part.at(*pairs) for part in model.baseline.parts(rest))
            values.append(np.column_stack([part.at(*pairs) for part in evidence.values()]))
            errors.append(held_out["rating"].to_numpy() - expected)
        limits = np.array([part.limits for part in evidence.values()])
        weights = rating_weights(np.vstack(values), np.hstack(errors), limits)
        return dict(zip(evidence, weights.tolist(), strict=True))

    def parts(self, history: History) -> list[Part]:
        return [*self.baseline.parts(history), *self.weighted(history)]
