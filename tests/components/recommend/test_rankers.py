import numpy as np
import polars as pl
import pytest

from aspectra.recommend.ease import Ease
from aspectra.recommend.popularity import Popularity

STRANGER = pl.Series(["stranger"])


@pytest.mark.parametrize(
    ("unliked_weight", "expected"),
    [
        (0, [("loved", 2 / 3), ("known", 1 / 3), ("a", 0), ("b", 0)]),
        (1, [("known", 1), ("loved", 2 / 3), ("a", 1 / 3), ("b", 1 / 3)]),
    ],
)
def test_popularity_is_the_share_who_liked_an_item(make_feedback, unliked_weight, expected):
    rows = {
        "user": list("xyzxyxy"),
        "item": ["known"] * 3 + ["loved"] * 2 + ["b", "a"],
        "rating": [4, 3, 1, 5, 4, 2, 2],
    }
    settings = Popularity.Settings(unliked_weight=unliked_weight)
    model = Popularity.fit(make_feedback(rows), settings, seed=0)
    found = model.recommend(STRANGER, 4).select("item", "score").rows()
    assert found == [(item, pytest.approx(score)) for item, score in expected]


def test_ties_go_to_the_more_reviewed_item_and_then_by_id(make_feedback):
    feedback = make_feedback({"user": list("xxxxy"), "item": list("cbadd"), "rating": 1})
    model = Popularity.fit(feedback, Popularity.Settings(unliked_weight=0), seed=0)
    assert model.recommend(STRANGER, 3)["item"].to_list() == ["d", "a", "b"]


def test_ease_is_a_ridge_regression_of_each_item_on_the_others(town):
    model = Ease.fit(town.feedback, Ease.Settings(l2=7, popularity=0, max_items=12), seed=0)
    reviewed = model.history.matrix(pl.lit(1)).toarray()[:, :12]

    for item in range(12):
        others = np.delete(reviewed, item, axis=1)
        slow = np.linalg.solve(others.T @ others + 7 * np.eye(11), others.T @ reviewed[:, item])
        assert model.weights[:, item] == pytest.approx(np.insert(slow, item, 0))


def test_a_model_that_only_ranks_refuses_to_predict(fitted, town):
    with pytest.raises(TypeError, match="predicts no ratings"):
        fitted("ease").predict(town.test)
