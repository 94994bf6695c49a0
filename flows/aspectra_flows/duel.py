"""Scores a new build and the champion on the same rows, which neither has learned from."""

from pathlib import Path

import polars as pl

from aspectra.bundle import Bundle, Recommenders, TextModels
from aspectra.evaluate.comparison import Comparison, compare_macro_f1, compare_ndcg, compare_rmse
from aspectra.evaluate.held_out import HeldOut
from aspectra.evaluate.metrics import list_scores, rating_errors
from aspectra_flows.package import EVALUATED, TRAINED_ON
from aspectra_flows.stages.tables import REVIEWS, scan


def duel(build: Path, package: Path) -> tuple[list[str], list[Comparison]]:
    """The queries that only the champion's `package` answers, and the headline comparisons."""
    challenger, champion = (
        Bundle.load(build / "package" / EVALUATED),
        Bundle.load(package / EVALUATED),
    )
    known = pl.col("key").is_in(pl.read_parquet(package / TRAINED_ON, glob=False)["key"].implode())
    # A test row that the champion learned from judges nobody, but still counts as seen.
    part = pl.when(known & (pl.col("part") == "test")).then(pl.lit("validation")).otherwise("part")
    reviews = scan(REVIEWS, build).with_columns(part=part).collect()

    comparisons = []
    if challenger.recommenders and champion.recommenders:
        comparisons += _recommenders(reviews, challenger.recommenders, champion.recommenders)
    if challenger.text and champion.text:
        labels = pl.read_parquet(build / "label/test_labels.parquet", glob=False)
        comparisons += _sentiment(reviews, labels, challenger.text, champion.text)
    return [query for query in champion.queries if query not in challenger.queries], comparisons


def _recommenders(reviews: pl.DataFrame, *rivals: Recommenders) -> list[Comparison]:
    test, comparisons = HeldOut.of(reviews, "test", rivals[0].scale), []
    if len(test.ratings):
        errors = (rating_errors(test.ratings, each.rater.predict(test.ratings)) for each in rivals)
        comparisons.append(compare_rmse(*(rows["error"].to_numpy() for rows in errors)))
    if len(test.liked):
        scores = (list_scores(test.liked, test.lists(rival.ranker)) for rival in rivals)
        comparisons.append(compare_ndcg(*(rows["ndcg_at_10"].to_numpy() for rows in scores)))
    return comparisons


def _sentiment(
    reviews: pl.DataFrame, labels: pl.DataFrame, *rivals: TextModels
) -> list[Comparison]:
    truth = labels.select("review", truth="label")
    test = reviews.filter(part="test").join(truth, on="review", maintain_order="left")
    if test.is_empty():
        return []
    return [
        compare_macro_f1(test["truth"], *(rival.classify(test)["sentiment"] for rival in rivals))
    ]
