"""Scores a new build and the champion on the same rows, which neither has learned from."""

from pathlib import Path

import polars as pl

from aspectra.bundle import TextModels
from aspectra.contender import Contender
from aspectra.evaluate.comparison import Comparison, compare_macro_f1, compare_ndcg, compare_rmse
from aspectra.evaluate.held_out import HeldOut
from aspectra.evaluate.metrics import list_scores, rating_errors
from aspectra_flows.package import EVALUATED
from aspectra_flows.stages.tables import REVIEWS, scan

BATCH_REVIEWS = 10_000


def duel(build: Path, package: Path) -> tuple[list[str], list[Comparison]]:
    """The queries that only the champion's `package` answers, and the headline comparisons."""
    challenger, champion = (
        Contender.load(each / EVALUATED) for each in (build / "package", package)
    )
    known = pl.col("key").is_in(champion.seen["key"].implode())
    # A test row that the champion learned from judges nobody, but still counts as seen.
    part = pl.when(known & (pl.col("part") == "test")).then(pl.lit("validation")).otherwise("part")
    reviews = scan(REVIEWS, build).with_columns(part=part)

    comparisons = []
    if challenger.recommenders and champion.recommenders:
        test = HeldOut.of(reviews.drop("title", "text").collect(), "test", challenger.scale)
        comparisons += _recommenders(test, challenger, champion)
    if challenger.text and champion.text:
        labels = pl.read_parquet(build / "label/test_labels.parquet", glob=False)
        texts = reviews.filter(part="test").collect()
        comparisons += _sentiment(texts, labels, challenger.text, champion.text)
    return [query for query in champion.queries if query not in challenger.queries], comparisons


def _recommenders(test: HeldOut, *rivals: Contender) -> list[Comparison]:
    comparisons = []
    if len(test.ratings):
        answers = (rival.recommenders["rating"].predict(test.ratings) for rival in rivals)
        errors = (rating_errors(test.ratings, rows)["error"].to_numpy() for rows in answers)
        comparisons.append(compare_rmse(*errors))
    if len(test.liked):
        lists = (test.lists(rival.recommenders["ranking"]) for rival in rivals)
        scores = (list_scores(test.liked, rows)["ndcg_at_10"].to_numpy() for rows in lists)
        comparisons.append(compare_ndcg(*scores))
    return comparisons


def _sentiment(
    reviews: pl.DataFrame, labels: pl.DataFrame, *rivals: TextModels
) -> list[Comparison]:
    test = reviews.join(labels.select("review", truth="label"), on="review", maintain_order="left")
    if test.is_empty():
        return []
    found = (pl.concat(map(rival.classify, test.iter_slices(BATCH_REVIEWS))) for rival in rivals)
    return [compare_macro_f1(test["truth"], *(rows["sentiment"] for rows in found))]
