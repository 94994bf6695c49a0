"""The rating scale, and what a rating on it means."""

from dataclasses import dataclass
from math import ceil
from typing import Self

import polars as pl

from aspectra.storage import Stored

USUAL_TOPS = (5, 10, 50, 100)
OTHER_TOPS = (6, 7, 20)  # believed only where some rating reaches them


@dataclass(frozen=True)
class Scale(Stored):
    low: float
    high: float

    @classmethod
    def of(cls, ratings: pl.Series, top: float | None = None) -> Self | None:
        """The usual scale that these ratings are on, or None if there are none.

        It runs to both ends even if nobody gave so few or so many: 4 of {4, 5} is no complaint.
        """
        values = ratings.drop_nulls().to_numpy()
        if not len(values):
            return None
        low, reach = float(values.min()), float(abs(values).max())
        usual = next((usual for usual in USUAL_TOPS if usual >= reach), reach)
        # Ratings of 1 and 2 alone are complaints, but −1 to 1 and 0 to 2 are whole scales.
        short = reach < USUAL_TOPS[0] and (low <= 0 or (low < 1 and reach <= 1))
        high = float(top or (max(1, ceil(reach)) if short or ceil(reach) in OTHER_TOPS else usual))
        if low < 0:
            return cls(-high, high)
        # 10 to 50 and 20 to 100 are five stars, multiplied.
        in_fifths = high == 50 or (high == 100 and not (values % 20).any())
        return cls(min(low, high / 5 if in_fifths else float(1 < high <= 10)), high)

    def __str__(self) -> str:
        return f"{self.low:g} to {self.high:g}"

    def signed(self, rating: pl.Expr) -> pl.Expr:
        """The rating from −1 (lowest) to 1 (highest)."""
        return (2 * (rating - self.low) / (self.high - self.low) - 1).clip(-1, 1)

    def liked(self, rating: pl.Expr) -> pl.Expr:
        """Whether the rating is in the top quarter of the scale: 4 or 5 stars of 5."""
        return rating >= self.low + 0.75 * (self.high - self.low)
