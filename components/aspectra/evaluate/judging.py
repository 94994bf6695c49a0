"""The two contests of recommenders.

The hybrid is built from the others, and its lead is often smaller than the noise in the validation
rows. So it wins unless the best of the others beats it there beyond noise.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import polars as pl

from aspectra.evaluate import metrics
from aspectra.evaluate.comparison import compare_ndcg, compare_rmse
from aspectra.evaluate.contest import Contest
from aspectra.evaluate.held_out import HeldOut, Recommends

HYBRID = "hybrid"


def judge_ratings(models: Mapping[str, Recommends], validation: HeldOut, test: HeldOut) -> Contest:
    chosen, final = (
        {name: model.predict(part.ratings) for name, model in models.items()}
        for part in (validation, test)
    )
    contest = Contest(
        "rmse",
        {name: metrics.rating_metrics(validation.ratings, rows) for name, rows in chosen.items()},
        {name: metrics.rating_metrics(test.ratings, rows) for name, rows in final.items()},
        {name: model.chosen for name, model in models.items()},
    )
    errors = [
        metrics.rating_errors(validation.ratings, chosen[n]) for n in (HYBRID, contest.winner)
    ]
    if not (len(errors[0]) and compare_rmse(*(rows["error"].to_numpy() for rows in errors)).worse):
        contest = replace(contest, favourite=HYBRID)

    predictions = final[contest.winner]
    groups = metrics.by_reviews(
        test.ratings, test.train, lambda rows: metrics.rating_metrics(rows, predictions)
    )
    return replace(contest, by_reviews=groups.filter(metric="rmse").to_dicts())


def judge_lists(models: Mapping[str, Recommends], validation: HeldOut, test: HeldOut) -> Contest:
    chosen, final = (
        {name: part.lists(model) for name, model in models.items()} for part in (validation, test)
    )
    contest = Contest(
        "ndcg_at_10",
        {name: validation.score(lists) for name, lists in chosen.items()},
        {name: test.score(lists) for name, lists in final.items()},
        {name: model.chosen for name, model in models.items()},
        curves={name: _curves(test.liked, lists) for name, lists in final.items() if len(lists)},
    )
    scores = [metrics.list_scores(validation.liked, chosen[n]) for n in (HYBRID, contest.winner)]
    if not (len(scores[0]) and compare_ndcg(*(s["ndcg_at_10"].to_numpy() for s in scores)).worse):
        contest = replace(contest, favourite=HYBRID)

    lists = final[contest.winner]
    groups = metrics.by_reviews(
        test.liked, test.train, lambda rows: metrics.ranking_metrics(rows, lists, test.items)
    )
    return replace(contest, by_reviews=groups.filter(metric="ndcg_at_10").to_dicts())


def _curves(liked: pl.DataFrame, lists: pl.DataFrame) -> dict[str, list[float]]:
    """Precision and recall for lists of each length from 1 to K."""
    lengths = range(1, metrics.K + 1)
    cuts = [metrics.list_scores(liked, lists.filter(pl.col("rank") <= k)) for k in lengths]
    hits = np.array([cut["precision_at_10"].to_numpy().mean() for cut in cuts]) * metrics.K
    recall = [float(cut["recall_at_10"].to_numpy().mean()) for cut in cuts]
    return {"precision_at_k": (hits / lengths).tolist(), "recall_at_k": recall}
