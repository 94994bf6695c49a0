"""Senti-PTF's study: the tensor models' errors as the tensor grows."""

from collections.abc import Iterator, Sequence
from math import ceil

import numpy as np
import polars as pl

from aspectra.evaluate.metrics import Metrics, rating_metrics
from aspectra.experiments.results import results
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.recommender import Recommender

MODELS = ("senti_ptf", "rat_ptf", "cp", "bias")  # the last shows what factorizing adds
SHARES = (0.125, 0.25, 0.5, 1)


def by_tensor_size(
    models: dict[str, Recommender],
    train: Feedback,
    test: pl.DataFrame,
    seed: int,
    shares: Sequence[float] = SHARES,
) -> pl.DataFrame:
    """Refits those of the tuned `models` that the study is about. x is the number of users.

    Each tensor holds the users of the smaller ones, and is scored on its own users' rows of
    `test`. So models compare at one x, and less well from one x to the next.
    """
    users = train.reviews.select("user").unique().sort("user")
    users = users[np.random.default_rng(seed).permutation(len(users))]

    def points() -> Iterator[tuple[str, int, Metrics]]:
        for share in shares:
            some = users.head(ceil(share * len(users)))
            reviews, truth = (
                table.join(some, on="user", how="semi", maintain_order="left")
                for table in (train.reviews, test.drop_nulls(["item", "rating"]))
            )
            for name in (name for name in MODELS if name in models):
                model = models[name].refit(train.only(reviews), seed)
                yield name, len(some), rating_metrics(truth, model.predict(truth))

    return results("tensor_size", points())
