"""Sentiment that never saw the review's own label, for models downstream to learn from."""

import polars as pl

from aspectra.sentiment.classifier import Classifier
from aspectra.sentiment.examples import folds
from aspectra.sentiment.reading import among
from aspectra.sentiment.settings import ClassifierSettings

LARGE = 500_000  # tokens, of which half teach nearly as well as two thirds


def out_of_fold(
    kind: type[Classifier],
    reviews: pl.DataFrame,
    tokens: pl.DataFrame,
    labels: pl.DataFrame,
    settings: ClassifierSettings,
    seed: int,
) -> pl.DataFrame:
    """What `classify` gives, with each review classified by a model of the other folds."""
    parts = []
    for mask in folds(reviews, 2 if len(tokens) > LARGE else 3, seed):
        model = kind.fit(reviews.filter(~mask), tokens, labels, settings, seed)
        held_out = reviews.filter(mask)
        parts.append(model.classify(held_out, among(tokens, held_out)))
    return reviews.select("review").join(pl.concat(parts), on="review", maintain_order="left")
