"""Each model finds the part of the town's planted structure that it is made for."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from aspectra.evaluate import metrics
from aspectra.recommend.baseline import Baseline
from aspectra.recommend.rat_ptf import RatPtf
from aspectra.recommend.senti_ptf import SentiPtf


def rmse(model, town):
    return metrics.rating_metrics(town.test, model.predict(town.test))["rmse"]


def ndcg(model, town):
    liked = metrics.ranking_truth(town.test, town.test["user"], town.feedback.scale)
    return metrics.ranking_metrics(liked, model.recommend(liked["user"], 10), 60)["ndcg_at_10"]


def test_biases_beat_the_mean(fitted, town):
    assert rmse(fitted("bias"), town) < 0.9 * town.test["rating"].std()


@pytest.mark.parametrize("name", ["pore", "rat_ptf", "senti_ptf", "cp"])
def test_the_papers_models_find_tastes_that_biases_cannot(name, fitted, town):
    assert rmse(fitted(name), town) < 0.8 * rmse(fitted("bias"), town)


def test_where_stars_are_careless_what_reviews_say_sharpens_the_factorization(town):
    slips = np.random.default_rng(0).normal(0, 1, len(town.feedback.reviews))
    reviews = town.feedback.reviews.with_columns((pl.col("rating") + slips).round().clip(1, 5))
    careless = replace(town.feedback, reviews=reviews)
    with_text, without = (
        rmse(kind.fit(careless, kind.Settings(rank=4, iterations=30), seed=0), town)
        for kind in (SentiPtf, RatPtf)
    )
    assert with_text < 0.9 * without


@pytest.mark.parametrize("name", ["pore", "senti_ptf", "cp"])
def test_text_that_only_echoes_random_ratings_does_no_harm(name, fitted, make_feedback):
    random = np.random.default_rng(0)
    pairs = random.choice(300 * 60, 3000, replace=False)
    rows = pl.DataFrame({"user": pairs // 60, "item": pairs % 60}).cast(pl.String)
    rows = rows.with_columns(rating=random.integers(1, 6, len(rows)))
    train, test = rows.head(2000).with_columns(valence=(pl.col("rating") - 3) / 2), rows.tail(1000)
    feedback = make_feedback(train, [(n, "food", v) for n, v in enumerate(train["valence"])])
    model = fitted(name).fit(feedback, fitted(name).Settings(**fitted(name).chosen), seed=0)

    assert metrics.rating_metrics(test, model.predict(test))["rmse"] < 1.02 * test["rating"].std()


def test_pore_weighs_most_the_aspect_that_each_user_minds(fitted, town):
    model = fitted("pore")
    heaviest = model.preferences.weights(model.history).argmax(axis=1)
    minded = [model.history.aspects.index(town.cares[user]) for user in model.history.users["user"]]
    assert np.mean(heaviest == minded) > 0.95


def test_ease_keeps_to_the_users_side_of_the_river(fitted, town):
    lists = fitted("ease").recommend(town.test["user"], 5)
    side = pl.col("user", "item").str.slice(1).cast(int) % 2
    sides = lists.select(side)

    assert (sides["user"] == sides["item"]).mean() > 0.95
    assert ndcg(fitted("ease"), town) > 1.3 * ndcg(fitted("popularity"), town)


def test_the_baseline_estimates_the_shrinkage_of_planted_biases():
    random = np.random.default_rng(0)
    rows, columns = random.integers(2000, size=30_000), random.integers(500, size=30_000)
    users, items = random.normal(0, 0.5, 2000), random.normal(0, 1, 500)
    values = 3 + users[rows] + items[columns] + random.normal(0, 1, 30_000)
    table = pl.DataFrame({"row": rows, "column": columns, "value": values})

    baseline = Baseline.fit(table, (2000, 500))

    assert baseline.user_shrinkage == pytest.approx(1 / 0.5**2, rel=0.15)
    assert np.corrcoef(baseline.item_bias, items)[0, 1] > 0.98
