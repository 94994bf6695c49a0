"""Chooses a recommender's settings from their candidates, on validation rows."""

from typing import Any

import polars as pl

from aspectra.evaluate import metrics
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.recommender import Recommender

ROUNDS = 2  # a second turn lets a setting answer to the ones chosen after it
LEAST_GAIN = 1e-4  # of the loss; a smaller one is noise, and may buy a slower model
MAX_LISTS = 5_000  # enough users to tell candidates apart


def candidates(block: dict[str, Any]) -> dict[str, list[Any]]:
    """A model's block of settings, with a single value as a list of one."""
    return {name: value if isinstance(value, list) else [value] for name, value in block.items()}


def tune(
    kind: type[Recommender],
    block: dict[str, Any],
    feedback: Feedback,
    validation: pl.DataFrame,
    seed: int,
) -> Recommender:
    """`kind` fitted on `feedback`, with the candidates that do best on `validation`.

    Settings take turns to try each of their candidates while the others stand still, so the
    number of fits grows with the sum of the lists' lengths, not with their product. Each starts
    at its middle candidate, and stays there unless the validation rows favour another.
    """
    options = candidates(block)
    start = {name: values[len(values) // 2] for name, values in options.items()}
    best = kind.draft(feedback, kind.Settings(**start), validation, seed)
    lowest = _loss(best, validation)
    if lowest is None:
        return best.finished(seed)

    tried = [best.chosen]
    moves = [{name: value} for name, values in options.items() for value in values]
    for move in moves * ROUNDS:
        settings = kind.Settings(**best.chosen | move)
        if settings.model_dump() in tried:
            continue
        model = kind.draft(feedback, settings, validation, seed)
        tried.append(model.chosen)
        loss = _loss(model, validation)
        if loss is not None and loss < lowest * (1 - LEAST_GAIN):
            best, lowest = model, loss
    return best.finished(seed)


def _loss(model: Recommender, validation: pl.DataFrame) -> float | None:
    """RMSE, or 1 − nDCG@10 for a model that only ranks. None if no row can judge it."""
    if model.predicts_ratings:
        rated = validation.drop_nulls(["user", "item", "rating"])
        return metrics.rating_metrics(rated, model.predict(rated)).get("rmse")
    history = model.history
    liked = metrics.ranking_truth(validation, history.users["user"], history.scale)
    if liked.is_empty():
        return None
    users = liked["user"].unique(maintain_order=True)
    users = users.gather_every(1 + len(users) // MAX_LISTS)
    liked = metrics.ranking_truth(validation, users, history.scale)
    lists = model.recommend(users, metrics.K)
    return 1 - metrics.ranking_metrics(liked, lists, len(history.items))["ndcg_at_10"]
