"""What every recommender and every hybrid must do."""

import tracemalloc
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from aspectra.errors import InputError
from aspectra.recommend import list_hybrid, ranking
from aspectra.recommend.blend import HYBRIDS
from aspectra.recommend.explain import Explainer
from aspectra.recommend.models import RECOMMENDERS
from aspectra.recommend.recommender import Recommender

KINDS = RECOMMENDERS | HYBRIDS
USERS = pl.Series(["u7", "stranger", "u0", "u7", "u100"])
PAIRS = pl.DataFrame(
    {"user": ["u7", "stranger", "u0", "stranger", "u7"], "item": ["i3", "i3", "new", "new", "i3"]}
)


@pytest.fixture(params=KINDS)
def model(request, fitted):
    return fitted(request.param)


@pytest.fixture(params=[name for name, kind in KINDS.items() if kind.predicts_ratings])
def rater(request, fitted):
    return fitted(request.param)


def refit(model, feedback, **changes):
    return model.fit(feedback, model.Settings(**model.chosen | changes), seed=0)


def smaller(settings):
    caps = {"max_items": 300, "iterations": 1}
    return {
        name: smaller(value) if isinstance(value, dict) else caps.get(name, value)
        for name, value in settings.items()
    }


def assert_same(left, right):
    assert_frame_equal(left, right, check_exact=True)


def test_each_distinct_user_gets_one_list_in_order(model):
    lists = model.recommend(USERS, 3)

    assert lists.columns == ["user", "item", "rank", "score"]
    assert lists.select("user", "rank").rows() == [
        (user, rank) for user in ["u7", "stranger", "u0", "u100"] for rank in [1, 2, 3]
    ]
    assert lists.select((pl.col("score").diff().over("user") <= 0).all()).item()


def test_a_full_list_is_all_that_was_neither_reviewed_nor_excluded(model, town):
    reviews = town.feedback.reviews
    best = model.recommend(pl.Series(["u7"]), 1)["item"].item()
    exclude = pl.DataFrame({"user": ["u7", "u7", "u8"], "item": [best, "new", "i1"]})

    listed = model.recommend(pl.Series(["u7"]), 1000, exclude)["item"]

    allowed = set(reviews["item"]) - set(reviews.filter(user="u7")["item"]) - {best}
    assert sorted(listed) == sorted(allowed)


def test_allowed_and_excluded_items_narrow_every_list_and_keep_its_order(model):
    allowed, excluded = pl.Series(["i50", "i51", "i52", "i53", "new"]), pl.Series(["i51", "old"])
    whole = model.recommend(USERS, 60).filter(pl.col("item").is_in(["i50", "i52", "i53"]))

    narrowed = model.scores(USERS).lists(10, allowed=allowed, excluded=excluded)

    assert_same(narrowed.drop("rank"), whole.drop("rank"))
    with pytest.raises(InputError, match="both allowed and not excluded"):
        model.scores(USERS).lists(10, allowed=excluded, excluded=excluded)


def test_a_list_is_the_same_in_any_batch(model, monkeypatch):
    together = model.recommend(USERS, 5)
    alone = pl.concat(model.recommend(pl.Series([user]), 5) for user in dict.fromkeys(USERS))
    monkeypatch.setattr(ranking, "BATCH_SCORES", 1)
    monkeypatch.setattr(ranking, "LEAST_BATCH", 1)

    assert_same(alone, together)
    assert_same(model.recommend(USERS, 5), together)


def test_no_users_get_no_lists(model, town):
    lists = model.recommend(USERS.clear(), 5)
    explainer = Explainer.fit(town.feedback)
    assert_same(
        explainer.explain(model.scores(lists["user"]), lists),
        explainer.explain(scores := model.scores(USERS), scores.lists(1)).clear(),
    )


def test_a_newcomer_is_served_as_a_user_with_the_same_reviews(model, town):
    reviews = town.feedback.reviews.filter(user="u7").with_columns(user=pl.lit("twin"))
    newcomers = replace(town.feedback, reviews=reviews)
    lists = model.recommend(pl.Series(["u7", "twin"]), 5, newcomers=newcomers)

    explained = (
        Explainer.fit(town.feedback)
        .explain(model.scores(lists["user"], newcomers), lists)
        .drop("user")
    )

    assert_same(explained.tail(5), explained.head(5))


def test_a_newcomer_may_review_unknown_items_and_aspects(model, make_feedback):
    rows = {"user": "new", "item": ["i0", "elsewhere", "abroad"], "rating": [5, 1, 2]}
    newcomers = make_feedback(rows, [(0, "parking", 1), (1, "food", -1)])

    lists = model.recommend(pl.Series(["new"]), 100, newcomers=newcomers)

    assert len(lists) == 59
    assert "i0" not in lists["item"]


def test_an_explanations_parts_add_up_to_the_score(model, town):
    explained = Explainer.fit(town.feedback).explain(
        scores := model.scores(USERS), scores.lists(10)
    )
    totals = [sum(part["value"] for part in parts) for parts in explained["parts"]]

    assert totals == pytest.approx(explained["score"].to_list(), abs=1e-9)
    assert (
        explained["why"].str.contains(r"^Café \d+ is .+\. One writes: “.+”").all(ignore_nulls=False)
    )


def test_a_saved_model_answers_the_same(model, tmp_path):
    model.save(tmp_path)
    loaded = Recommender.load(tmp_path)

    assert loaded.chosen == model.chosen
    assert_same(loaded.recommend(USERS, 5), model.recommend(USERS, 5))


def test_the_chosen_settings_refit_the_same_model_from_rows_in_any_order(model, town):
    shuffled = replace(town.feedback, reviews=town.feedback.reviews.reverse())
    assert_same(refit(model, shuffled).recommend(USERS, 5), model.recommend(USERS, 5))


@pytest.mark.parametrize(
    "rows",
    [
        {"user": list("aabbc"), "item": list("xyyzx"), "rating": [1, 5, 4, 2, 3]},
        {"user": list("aabbc"), "item": list("xyyzx"), "rating": 5},
        {"user": list("abc"), "item": "x", "rating": [1, 2, 3]},
    ],
    ids=["few ratings and no text", "one rating for all", "one item"],
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_meagre_feedback_still_gives_explained_lists(model, make_feedback, rows):
    feedback = make_feedback(rows)
    meagre = refit(model, feedback)

    explained = Explainer.fit(feedback).explain(
        scores := meagre.scores(pl.Series(["new"])), scores.lists(9)
    )

    assert set(explained["item"]) == set(feedback.reviews["item"])
    assert explained["why"].str.contains(r"^[xyz] is [^;]+\.$").all(ignore_nulls=False)


def test_no_dense_user_by_item_array_is_built(model, make_feedback, monkeypatch):
    monkeypatch.setattr(list_hybrid, "LISTS", 100)
    monkeypatch.setattr(type(model), "enough_reviews", 1, raising=False)
    size, random = 10_000, np.random.default_rng(0)
    rows = {
        "user": np.arange(size).repeat(2),
        "item": random.permutation(2 * size) % size,
        "rating": random.integers(1, 6, 2 * size),
    }
    feedback = make_feedback(rows, [(row, "food", 0.5) for row in range(size)])

    tracemalloc.start()
    try:
        large = refit(model, feedback, **smaller(model.chosen))
        lists = large.recommend(pl.Series(range(1000)), 10)
        Explainer.fit(feedback).explain(large.scores(lists["user"]), lists)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert peak < 0.5 * size * size  # under a byte a cell, and less than the asked users' scores


def test_every_pair_gets_a_rating_on_the_scale_in_order(rater, town):
    predicted = rater.predict(PAIRS)

    assert_same(predicted.drop("prediction"), PAIRS)
    assert predicted["prediction"].is_between(1, 5).all(ignore_nulls=False)
    average = town.feedback.reviews["rating"].mean()
    assert predicted["prediction"][3] == pytest.approx(average, abs=0.2)
    assert_same(rater.predict(PAIRS.clear()), predicted.clear())


def test_a_prediction_is_the_lists_score_clipped_to_the_scale(rater):
    lists = rater.recommend(USERS, 60)
    predictions = rater.predict(lists)["prediction"].to_list()
    assert predictions == pytest.approx(lists["score"].clip(1, 5).to_list())
