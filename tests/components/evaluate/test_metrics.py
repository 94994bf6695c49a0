from math import log2, sqrt

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, f1_score

from aspectra.data.scale import Scale
from aspectra.evaluate import metrics

PAIRS = {"user": pl.String, "item": pl.String}


def pairs(*rows, **more):
    return pl.DataFrame(rows, PAIRS | more, orient="row")


def lists(**items_by_user):
    rows = [
        (user, item, rank)
        for user, items in items_by_user.items()
        for rank, item in enumerate(items, 1)
    ]
    return pairs(*rows, rank=pl.UInt32)


def test_errors_follow_the_truths_rows_even_where_a_pair_repeats():
    truth = pairs(("bo", "x", 5), ("al", "x", 2), ("bo", "x", 4), rating=pl.Float64)
    predicted = pairs(("al", "x", 4), ("bo", "x", 4), ("bo", "x", 4), prediction=pl.Float64)

    assert metrics.rating_errors(truth, predicted).rows() == [
        ("bo", "x", -1),
        ("al", "x", 2),
        ("bo", "x", 0),
    ]
    assert metrics.rating_metrics(truth, predicted) == {"rmse": sqrt(5 / 3), "mae": 1}


def test_a_pair_with_no_prediction_is_not_quietly_skipped():
    truth = pairs(("al", "x", 2), rating=pl.Float64)
    with pytest.raises(ValueError, match="1 of 1 pairs"):
        metrics.rating_metrics(truth, pairs(prediction=pl.Float64))


def test_lists_should_find_what_known_users_liked():
    held_out = pairs(
        ("al", "x", 4),
        ("al", "x", 5),
        ("al", "y", 3),
        ("al", None, 5),
        ("new", "x", 5),
        rating=pl.Float64,
    )
    liked = metrics.ranking_truth(held_out, pl.Series(["al", "al", "bo"]), Scale(1, 5))
    assert liked.rows() == [("al", "x")]


def test_lists_on_a_hand_worked_example():
    liked = pairs(("bo", "a"), ("al", "b"), ("al", "k"))
    shown = lists(al="abcdefghijk", cy="z")  # k comes eleventh, and bo has no list
    ndcg = (1 / log2(3)) / (1 + 1 / log2(3))

    assert metrics.list_scores(liked, shown).rows() == [
        ("al", pytest.approx(ndcg), 0.1, 0.5),
        ("bo", 0, 0, 0),
    ]
    assert metrics.ranking_metrics(liked, shown, catalogue_size=22) == pytest.approx(
        {"ndcg_at_10": ndcg / 2, "precision_at_10": 0.05, "recall_at_10": 0.25, "coverage": 0.5}
    )


@given(st.integers(1, 15))
def test_a_list_that_starts_with_every_liked_item_is_ideal(likes):
    items = "abcdefghijklmnopqrst"
    liked = pairs(*(("al", item) for item in items[:likes]))
    assert metrics.list_scores(liked, lists(al=items))["ndcg_at_10"].item() == pytest.approx(1)


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from([*"abcd", None])), min_size=1))
def test_labels_are_scored_as_scikit_learn_scores_them(rows):
    truth, found = (pl.Series(column, dtype=pl.String) for column in zip(*rows, strict=True))
    gold, guesses = truth.to_list(), found.fill_null("none").to_list()
    assert metrics.classification_metrics(truth, found) == pytest.approx(
        {
            "accuracy": accuracy_score(gold, guesses),
            "macro_f1": f1_score(gold, guesses, labels=sorted(set(gold)), average="macro"),
        }
    )


def test_no_rows_give_no_metrics():
    nothing = pl.Series(dtype=pl.String)
    assert metrics.rating_metrics(pairs(rating=pl.Float64), pairs(prediction=pl.Float64)) == {}
    assert metrics.ranking_metrics(pairs(), lists(al="a"), catalogue_size=1) == {}
    assert metrics.list_scores(pairs(), lists(al="a")).is_empty()
    assert metrics.classification_metrics(nothing, nothing) == {}


def test_metrics_are_given_by_how_many_reviews_the_user_and_the_item_have():
    trained_on = pl.DataFrame({"user": ["busy"] * 5 + ["once"], "item": list("abcdea")})
    truth = pl.DataFrame({"user": ["busy", "once", "new"], "item": list("zba"), "rating": 3.0})
    predictions = truth.with_columns(prediction=pl.Series([3.5, 4.0, 1.0]))

    table = metrics.by_reviews(truth, trained_on, lambda t: metrics.rating_metrics(t, predictions))

    assert table.filter(metric="rmse").drop("metric").rows() == [
        ("user", "0", 1, 2.0),
        ("user", "1", 1, 1.0),
        ("user", "5-19", 1, 0.5),
        ("item", "0", 1, 0.5),
        ("item", "1", 1, 1.0),
        ("item", "2-4", 1, 2.0),
    ]
