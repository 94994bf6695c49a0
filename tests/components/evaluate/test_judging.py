from dataclasses import dataclass, field

import numpy as np
import polars as pl
import pytest

from aspectra.data.scale import Scale
from aspectra.evaluate.held_out import HeldOut
from aspectra.evaluate.judging import judge_ratings

ROWS = 900
REVIEWS = pl.DataFrame(
    {
        "user": [f"u{row // 9}" for row in range(ROWS)],
        "item": [f"i{row % 9}" for row in range(ROWS)],
        "rating": np.random.default_rng(0).integers(1, 6, ROWS).astype(float),
        "part": ["train", "validation", "test"] * (ROWS // 3),
    }
)
PARTS = [HeldOut.of(REVIEWS, part, Scale(1, 5)) for part in ("validation", "test")]


@dataclass
class Noisy:
    noise: float
    seed: int
    chosen: dict = field(default_factory=dict)

    def predict(self, pairs):
        error = np.random.default_rng(self.seed).normal(size=len(pairs))
        return pairs.with_columns(prediction=pl.col("rating") + self.noise * error / error.std())


@pytest.mark.parametrize(("noise", "winner"), [(0.98, "hybrid"), (0.5, "other")])
def test_the_hybrid_wins_unless_it_is_beaten_beyond_noise(noise, winner):
    contest = judge_ratings({"hybrid": Noisy(1, 1), "other": Noisy(noise, 2)}, *PARTS)
    assert contest.validation["other"]["rmse"] < contest.validation["hybrid"]["rmse"]
    assert contest.winner == winner


def test_lists_leave_out_only_what_was_reviewed_before():
    validation, test = PARTS
    assert set(validation.seen["item"]) == {"i0", "i3", "i6"}
    assert set(test.seen["item"]) == {"i0", "i3", "i6", "i1", "i4", "i7"}
