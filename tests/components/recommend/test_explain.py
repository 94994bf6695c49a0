import polars as pl
import pytest

from aspectra.recommend import explain
from aspectra.recommend.bias import Bias
from aspectra.recommend.explain import Explainer
from aspectra.recommend.popularity import Popularity


@pytest.fixture
def feedback(make_feedback):
    rows = {
        "user": ["al", "bo", "cy", "di", "di"],
        "item": ["x", "x", "x", "y", "z"],
        "item_name": ["Chez X", "Chez X", None, None, None],
        "rating": [5, 5, 4, 1, 2],
    }
    about_x = [(0, "food", 1), (0, "food", 1), (1, "food", 1), (2, "food", -1), (2, "service", -1)]
    return make_feedback(rows, [*about_x, (3, "service", -1), (4, "service", 1)])


def why(model, feedback, user):
    lists = model.recommend(pl.Series([user]), 3)
    return Explainer.fit(feedback).explain(model, lists)["why"].to_list()


def test_a_user_hears_of_their_own_aspect_even_if_the_news_is_bad(feedback):
    model = Popularity.fit(feedback, Popularity.Settings(unliked_weight=0), seed=0)
    assert why(model, feedback, "di") == [
        "Chez X is recommended for its popularity; on service, which you mention in 2 reviews, "
        "no reviewer praises it and 1 faults it."
    ]


def test_no_ground_is_claimed_for_an_item_that_has_none(feedback):
    model = Bias.fit(feedback, Bias.Settings(shrinkage=1), seed=0)
    assert why(model, feedback, "stranger")[:2] == [
        "Chez X is recommended for its ratings from other customers; "
        "on food, 2 reviewers praise it and 1 faults it.",
        "z is among the best of what is left; "
        "on service, 1 reviewer praises it and none faults it.",
    ]


def test_similar_customers_are_traced_to_the_review_that_counts_most(fitted, town):
    model = fitted("ease")
    best = Explainer.fit(town.feedback).explain(model, model.recommend(pl.Series(["u7"]), 1))
    column = {item: n for n, item in enumerate(model.history.items["item"])}
    weights = model.weights[:, column[best["item"].item()]]
    own = town.feedback.reviews.filter(user="u7").select("item", "item_name").rows()
    weight, name = max((weights[column[item]], name) for item, name in own)

    assert f"similar customers (above all those who reviewed {name})" in best["why"].item()
    assert best["parts"][0][0] == {
        "reason": f"its appeal to similar customers (those who reviewed {name})",
        "value": weight,
    }


def test_a_stranger_is_told_that_ease_falls_back_on_popularity(fitted, town):
    assert "is recommended for its popularity;" in why(fitted("ease"), town.feedback, "stranger")[0]


def test_pore_names_the_aspect_that_the_user_minds(fitted, town):
    aspect, sentence = town.cares["u7"], why(fitted("pore"), town.feedback, "u7")[0]
    assert f"what reviewers say of it (above all on {aspect})" in sentence
    assert f"; on {aspect}, which you mention in" in sentence


def test_a_saved_explainer_says_the_same_in_batches(fitted, town, tmp_path, monkeypatch):
    model, explainer = fitted("pore"), Explainer.fit(town.feedback)
    lists = model.recommend(pl.Series(["u1", "u2"]), 4).reverse()
    whole = explainer.explain(model, lists)
    explainer.save(tmp_path)
    monkeypatch.setattr(explain, "BATCH_ROWS", 3)

    assert Explainer.load(tmp_path).explain(model, lists).equals(whole)
    assert whole.drop("why", "parts").equals(lists)
