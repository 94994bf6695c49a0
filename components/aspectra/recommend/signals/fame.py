"""How many customers review and like an item."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from aspectra.recommend.arrays import Floats
from aspectra.recommend.history import History
from aspectra.recommend.part import EITHER_WAY, Part
from aspectra.recommend.popularity import POPULARITY, liked_share
from aspectra.recommend.signals.signal import Signal, doubt, reviewers


@dataclass(frozen=True)
class Fame(Signal):
    """Popularity on several curves, from which a hybrid makes the one that fits."""

    reviews: Floats
    likes: Floats

    @classmethod
    def learn(cls, history: History, seed: int) -> Self:
        return cls(reviewers(history), liked_share(history) * len(history.users))

    def for_lists(self, history: History) -> dict[str, Part]:
        curves = {
            "log reviews": np.log1p(self.reviews),
            "log likes": np.log1p(self.likes),
            "root reviews": np.sqrt(self.reviews / max(self.reviews.sum(), 1)),
        }
        height = len(history.users)
        return {
            name: Part.by_item(POPULARITY, curve, height, EITHER_WAY)
            for name, curve in curves.items()
        }

    def for_ratings(self, history: History) -> dict[str, Part]:
        """What popularity says of an item that has too few ratings to speak for itself."""
        fame = np.log1p(self.reviews)
        lead = fame - fame @ self.reviews / max(self.reviews.sum(), 1)
        return {
            "reviews": Part.by_item(
                POPULARITY, lead * doubt(self.reviews), len(history.users), EITHER_WAY
            )
        }
