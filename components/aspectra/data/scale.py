"""The rating scale, and what a rating on it means."""

from dataclasses import dataclass
from typing import Self

import polars as pl

from aspectra.storage import Stored


@dataclass(frozen=True)
class Scale(Stored):
    low: float
    high: float

    @classmethod
    def of(cls, ratings: pl.Series) -> Self | None:
        """The scale that these ratings are on, or None if there are none."""
        values = ratings.drop_nulls().to_numpy()
        if not len(values):
            return None
        low, high = float(values.min()), float(values.max())
        if high <= 10:
            # Stars count from one even if nobody gave so few: 4 of {4, 5} is not a complaint.
            low = min(low, 1.0)
        return cls(low if low < high else high - 1, high)

    def signed(self, rating: pl.Expr) -> pl.Expr:
        """The rating from −1 (lowest) to 1 (highest)."""
        return (2 * (rating - self.low) / (self.high - self.low) - 1).clip(-1, 1)

    def liked(self, rating: pl.Expr) -> pl.Expr:
        """Whether the rating is in the top quarter of the scale: 4 or 5 stars of 5."""
        return rating >= self.low + 0.75 * (self.high - self.low)
