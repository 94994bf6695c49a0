"""The hybrids beat their members, and find structure that only one signal can see."""

from datetime import datetime, timedelta

import numpy as np
import polars as pl
import pytest
from scipy.special import softmax

from aspectra.evaluate import metrics
from aspectra.recommend import hybrid
from aspectra.recommend.explain import Explainer
from aspectra.recommend.folds import folds
from aspectra.recommend.history import History
from aspectra.recommend.list_hybrid import ListHybrid
from aspectra.recommend.models import RECOMMENDERS
from aspectra.recommend.part import EITHER_WAY, POSITIVE
from aspectra.recommend.rating_hybrid import RatingHybrid
from aspectra.recommend.weights import choice_weights, rating_weights

START = datetime(2020, 1, 1)


def test_the_rating_hybrid_is_as_good_as_its_best_member(fitted, town):
    def rmse(name):
        return metrics.rating_metrics(town.test, fitted(name).predict(town.test))["rmse"]

    members = fitted("rating").chosen["members"]
    assert list(members) == ["pore", "senti_ptf"]
    assert rmse("rating") < 1.02 * min(map(rmse, members))


def test_the_list_hybrid_joins_where_users_go_with_what_they_like(fitted, town):
    liked = metrics.ranking_truth(town.test, town.test["user"], town.feedback.scale)

    def ndcg(name):
        lists = fitted(name).recommend(liked["user"], 10)
        return metrics.ranking_metrics(liked, lists, 60)["ndcg_at_10"]

    assert ndcg("ranking") > 1.1 * max(map(ndcg, RECOMMENDERS))


def test_an_item_with_one_review_is_recommended_for_what_that_review_says(make_feedback):
    random, hobbies = np.random.default_rng(0), ["banjo", "cello", "drums", "flute", "oboe"]
    rows = [
        {"user": f"u{user}", "item": f"{hobby}{item}", "rating": 5, "text": f"good {hobby}"}
        for user, hobby in enumerate(hobbies * 40)
        for item in random.choice(50, 3, replace=False)
    ]
    lone = {"user": "once", "item": "novelty", "rating": 5, "text": "good cello"}
    feedback = make_feedback([*rows, lone])
    model = ListHybrid.of({}, feedback, "hash", seed=0)

    lists = Explainer.fit(feedback).explain(
        scores := model.scores(pl.Series(["u0", "u1"])), scores.lists(50)
    )

    (row,) = lists.filter(item="novelty").rows(named=True)
    assert row["user"] == "u1"
    assert "the word “cello”" in str(row["parts"])


def test_a_newcomer_is_served_from_their_words_alone(make_feedback, fitted):
    review = {"user": "new", "item": "abroad", "rating": 5, "text": "goulash tram vines"}
    lists = fitted("ranking").recommend(pl.Series(["new"]), 5, newcomers=make_feedback([review]))
    assert all(int(item[1:]) % 2 == 1 for item in lists["item"])


@pytest.fixture(scope="module")
def fashions(make_feedback):
    """Item n is in fashion around month n, and a few users come twice within months."""
    random = np.random.default_rng(0)
    rows = [
        {"user": user, "item": month, "rating": 5, "time": START + timedelta(days=30 * int(month))}
        for user in range(1680)
        for month in user % 40 + random.choice(4, 1 + (user < 120), replace=False)
    ]
    return make_feedback(rows)


def test_holding_out_by_time_hides_the_latest_fifth(fashions):
    history = History.of(fashions)
    ((rest, held_out),) = folds(history, enough=10**6, seed=0, by="time")

    assert len(held_out) == len(history.reviews) - len(rest.reviews) == 360
    assert rest.reviews["time"].max() <= held_out["time"].min()


def test_random_folds_stop_once_enough_is_held_out(fashions):
    held_out = [fold for _, fold in folds(History.of(fashions), enough=700, seed=0)]
    assert len(pl.concat(held_out).unique(["row", "column"])) == 720


def test_a_newcomer_is_served_from_the_time_of_their_review_alone(fashions, make_feedback):
    review = {"user": "new", "item": "abroad", "rating": 5, "time": START + timedelta(days=600)}
    model = ListHybrid.of({}, fashions, "hash", seed=0)
    lists = model.recommend(pl.Series(["new"]), 3, newcomers=make_feedback([review]))
    assert lists["item"].cast(int).is_between(16, 24).all()


def test_words_tell_how_good_an_item_with_few_ratings_is(make_feedback):
    random = np.random.default_rng(0)
    good = np.arange(600) % 3 == 0
    items = np.arange(600).repeat(3)
    rows = {
        "user": random.permutation(1800) % 400,
        "item": items,
        "rating": (2.5 + good[items] + random.normal(0, 1, 1800)).round().clip(1, 5),
        "text": np.where(good[items], "sturdy", "flimsy"),
    }
    model = RatingHybrid.of({}, make_feedback(rows), "hash", seed=0)
    pairs = pl.DataFrame({"user": "new", "item": np.arange(600).astype(str)})

    predicted = model.predict(pairs)["prediction"].to_numpy()

    assert np.corrcoef(predicted, good)[0, 1] > 0.85


def test_rating_weights_keep_a_strong_effect_and_never_reverse_a_reason():
    random = np.random.default_rng(0)
    values = random.normal(size=(3000, 5)) * [1, 10, 1, 1, 0]
    errors = values @ [0.8, -0.05, -0.5, 0, 0] + random.normal(size=3000)

    weights = rating_weights(
        values, errors, np.array([POSITIVE, EITHER_WAY, POSITIVE, EITHER_WAY, EITHER_WAY])
    )

    assert weights == pytest.approx([0.8, -0.05, 0, 0, 0], rel=0.1, abs=0.02)
    assert weights[2] == weights[4] == 0


def test_a_part_that_is_all_but_zero_is_not_blown_up():
    errors = np.random.default_rng(0).normal(size=1000)
    assert rating_weights(1e-6 * errors[:, None], errors, np.array([(0, 2)])) == pytest.approx(2)


def test_choice_weights_recover_a_planted_logit():
    random, planted = np.random.default_rng(0), np.array([1.5, -0.1, 0])
    values = random.normal(size=(4000, 10, 3)) * [1, 10, 1]
    chosen = random.multinomial(1, softmax(values @ planted, axis=1)).ravel()
    lists = np.arange(4000).repeat(10)

    weights = choice_weights(
        values.reshape(-1, 3),
        lists,
        chosen,
        np.ones(40_000),
        np.array([POSITIVE, EITHER_WAY, EITHER_WAY]),
    )

    assert weights == pytest.approx(planted, rel=0.06, abs=0.04)


def test_a_sequel_is_recommended_for_its_name(make_feedback):
    random = np.random.default_rng(0)
    sagas = ["".join(random.choice(list("abcdefghij"), 8)) for _ in range(300)]
    rows = [
        {"user": f"u{fan}", "item": f"{fan}-{part}", "item_name": f"{saga} {part}", "rating": 5}
        for fan, saga in enumerate(sagas)
        for part in range(3)
    ]
    passers = [row | {"user": f"p{number}"} for number, row in enumerate(rows)]
    model = ListHybrid.of({}, make_feedback([*rows[1:], *passers]), "hash", seed=0)

    assert model.recommend(pl.Series(["u0"]), 1)["item"].to_list() == ["0-0"]


def test_a_refit_keeps_only_the_weights_that_rest_on_many_reviews(town, monkeypatch):
    half = town.feedback.only(town.feedback.reviews.gather_every(2))
    model = ListHybrid.of({}, half, "hash", seed=0)
    assert model.refit(town.feedback, seed=0).weights != model.weights

    monkeypatch.setattr(hybrid, "SETTLED", len(half.reviews))
    refitted = model.refit(town.feedback, seed=0)
    assert refitted.weights == model.weights
    assert len(refitted.history.reviews) == len(town.feedback.reviews)
    assert len(refitted.recommend(refitted.history.users["user"][:1], 3)) == 3
