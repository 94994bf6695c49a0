"""How good predicted ratings, lists and labels are. Where there are no rows, there are no metrics.

Means are taken in NumPy: polars splits a sum between threads, which moves its last digits.
"""

from collections.abc import Callable

import numpy as np
import polars as pl

from aspectra.data.scale import Scale

K = 10  # a list is judged by its first K items
PAIR = ["user", "item"]

BANDS = {"0": 0, "1": 1, "2-4": 2, "5-19": 5, "20+": 20}  # of reviews, by their least

Metrics = dict[str, float]
BY_REVIEWS = pl.Schema(
    {
        "side": pl.String(),  # user or item
        "reviews": pl.String(),  # how many of the training reviews are theirs: one of BANDS
        "rows": pl.Int64(),  # of the truth
        "metric": pl.String(),
        "value": pl.Float64(),
    }
)


def rating_errors(truth: pl.DataFrame, predictions: pl.DataFrame) -> pl.DataFrame:
    """`user`, `item` and `error`, the prediction less the rating, for each row of `truth`."""
    predicted = predictions.select(*PAIR, "prediction").unique(PAIR, keep="first")
    both = truth.join(predicted, on=PAIR, how="left", maintain_order="left")
    if missing := both["prediction"].null_count():
        raise ValueError(f"{missing} of {len(truth)} pairs have no prediction")
    return both.select(*PAIR, error=pl.col("prediction") - pl.col("rating"))


def rating_metrics(truth: pl.DataFrame, predictions: pl.DataFrame) -> Metrics:
    if truth.is_empty():
        return {}
    errors = rating_errors(truth, predictions)["error"].to_numpy()
    return {"rmse": float(np.sqrt(np.mean(errors**2))), "mae": float(np.mean(np.abs(errors)))}


def ranking_truth(held_out: pl.DataFrame, known_users: pl.Series, scale: Scale) -> pl.DataFrame:
    """`user` and `item`: what lists should find, the held-out items that known users liked."""
    liked = held_out.filter(scale.liked(pl.col("rating"))).select(PAIR).drop_nulls()
    return liked.join(known_users.to_frame("user"), on="user", how="semi").unique().sort(PAIR)


def list_scores(liked: pl.DataFrame, lists: pl.DataFrame) -> pl.DataFrame:
    """nDCG, precision and recall for each user in `liked`, sorted. No list scores 0."""
    wanted = liked.group_by("user").len().sort("user").with_row_index("row")
    found = _top(lists).join(liked, on=PAIR, how="semi").join(wanted, on="user")
    hits = np.zeros((len(wanted), K))
    hits[found["row"].to_numpy(), found["rank"].to_numpy() - 1] = 1

    likes = wanted["len"].to_numpy()
    discount = 1 / np.log2(np.arange(1, K + 1) + 1)
    ideal = np.cumsum(discount)[np.minimum(likes, K) - 1]
    return wanted.select(
        "user",
        ndcg_at_10=(hits * discount).sum(axis=1) / ideal,
        precision_at_10=hits.sum(axis=1) / K,
        recall_at_10=hits.sum(axis=1) / likes,
    )


def ranking_metrics(liked: pl.DataFrame, lists: pl.DataFrame, catalogue_size: int) -> Metrics:
    """The means of `list_scores`, and `coverage`: the share of the catalogue that is listed."""
    if liked.is_empty():
        return {}
    scores = list_scores(liked, lists).drop("user")
    means = {score.name: float(score.to_numpy().mean()) for score in scores}
    return means | {"coverage": _top(lists)["item"].n_unique() / catalogue_size}


def by_reviews(
    truth: pl.DataFrame, trained_on: pl.DataFrame, score: Callable[[pl.DataFrame], Metrics]
) -> pl.DataFrame:
    """`score` of the rows of `truth`, in bands of how many reviews the user or the item has."""
    rows = []
    for side in PAIR:
        counted = truth.join(
            trained_on.group_by(side).len(), on=side, how="left", maintain_order="left"
        )
        bands = np.searchsorted([*BANDS.values()], counted["len"].fill_null(0), side="right") - 1
        for number, name in enumerate(BANDS):
            band = truth.filter(bands == number)
            rows += [(side, name, len(band), *entry) for entry in score(band).items()]
    return pl.DataFrame(rows, BY_REVIEWS, orient="row")


def classification_metrics(truth: pl.Series, found: pl.Series) -> Metrics:
    """Accuracy, and F1 averaged over the labels in `truth`. A missing answer is a wrong one."""
    if truth.is_empty():
        return {}
    right = truth.filter(truth == found)
    f1 = [
        2 * (right == label).sum() / ((truth == label).sum() + (found == label).sum())
        for label in truth.unique().sort()
    ]
    return {"accuracy": len(right) / len(truth), "macro_f1": float(np.mean(f1))}


def _top(lists: pl.DataFrame) -> pl.DataFrame:
    return lists.select(*PAIR, "rank").filter(pl.col("rank").is_between(1, K))
