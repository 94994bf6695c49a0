import polars as pl
import pytest

from aspectra.recommend import reasons
from aspectra.recommend.bias import Bias
from aspectra.recommend.explain import Explainer
from aspectra.recommend.popularity import Popularity


@pytest.fixture
def feedback(make_feedback):
    rows = {
        "user": ["al", "bo", "cy", "di", "di", "ed"],
        "item": ["x", "x", "x", "y", "z", "w"],
        "item_name": ["Chez X", "Chez X", None, None, None, None],
        "rating": [5, 5, 4, 1, 2, 4],
    }
    about_x = [(0, "food", 1), (1, "food", 0.5), (2, "food", -1), (2, "service", -1)]
    others = [(3, "service", -1), (4, "service", -1), (1, "price", 1), (5, "general", 1)]
    return make_feedback(rows, about_x + others)


@pytest.fixture
def popularity(feedback):
    return Popularity.fit(feedback, Popularity.Settings(unliked_weight=0), seed=0)


def why(model, feedback, user):
    lists = model.recommend(pl.Series([user]), 4)
    return Explainer.fit(feedback).explain(model.scores(lists["user"]), lists)["why"].to_list()


def test_a_user_hears_of_their_own_aspect_even_if_the_news_is_bad(popularity, feedback):
    assert why(popularity, feedback, "di")[0] == (
        "Chez X is recommended for its popularity. "
        "You are demanding on service: here no reviewer praises it and 1 faults it. "
        "One writes: “The service was awful on visit 2.”"
    )


def test_a_stranger_hears_of_the_most_mentioned_aspect_and_its_strongest_praise(
    popularity, feedback
):
    assert why(popularity, feedback, "stranger")[0] == (
        "Chez X is recommended for its popularity. "
        "On food, 2 reviewers praise it and 1 faults it. "
        "One writes: “The food was superb on visit 0.”"
    )


def test_an_item_with_no_named_aspect_is_still_quoted(popularity, feedback):
    assert why(popularity, feedback, "stranger")[1] == (
        "w is recommended for its popularity. "
        "A reviewer writes: “The general was superb on visit 5.”"
    )


def test_no_ground_is_claimed_for_an_item_that_has_none(feedback):
    model = Bias.fit(feedback, Bias.Settings(shrinkage=1), seed=0)
    sentences = why(model, feedback, "stranger")
    assert sentences[0].startswith("Chez X is recommended for its ratings from other customers.")
    assert sentences[-1].startswith("y is among the best of what is left.")


def test_similar_customers_are_traced_to_the_review_that_counts_most(fitted, town):
    model = fitted("ease")
    best = Explainer.fit(town.feedback).explain(
        scores := model.scores(pl.Series(["u7"])), scores.lists(1)
    )
    column = {item: n for n, item in enumerate(model.history.items["item"])}
    weights = model.weights[:, column[best["item"].item()]]
    own = town.feedback.reviews.filter(user="u7").select("item", "item_name").rows()
    weight, name = max((weights[column[item]], name) for item, name in own)

    assert f"similar customers (notably those who reviewed {name})" in best["why"].item()
    assert best["parts"][0][0] == {
        "reason": f"its appeal to similar customers (those who reviewed {name})",
        "value": weight,
    }


@pytest.mark.parametrize("name", ["ease", "ranking"])
def test_a_stranger_is_told_of_popularity_and_not_of_similar_customers(name, fitted, town):
    sentence = why(fitted(name), town.feedback, "stranger")[0]
    assert "popularity" in sentence
    assert "similar" not in sentence


def test_the_ground_given_first_is_the_reason_with_the_largest_sum(fitted, town):
    model = fitted("ranking")
    lists = model.recommend(pl.Series(["u1", "u2", "u3"]), 3)
    for sentence, parts in (
        Explainer.fit(town.feedback)
        .explain(model.scores(lists["user"]), lists)["why", "parts"]
        .rows()
    ):
        reason = pl.col("reason").str.replace(r" \(.*", "")
        totals = pl.DataFrame(parts).group_by(reason).sum().sort("value")
        assert f"is recommended for {totals['reason'][-1]}" in sentence
        assert len({part["reason"] for part in parts}) == len(parts)


def test_pore_names_the_aspect_that_the_user_minds(fitted, town):
    aspect, sentence = town.cares["u7"], why(fitted("pore"), town.feedback, "u7")[0]
    assert f"what reviewers say of it (notably on {aspect})" in sentence
    assert sentence.split(". ")[1].split(":")[0].endswith(aspect)


def test_a_saved_explainer_says_the_same_in_batches(fitted, town, tmp_path, monkeypatch):
    model, explainer = fitted("ranking"), Explainer.fit(town.feedback)
    lists = model.recommend(pl.Series(["u1", "u2"]), 4).reverse()
    whole = explainer.explain(model.scores(lists["user"]), lists)
    explainer.save(tmp_path)
    monkeypatch.setattr(reasons, "BATCH_PAIRS", 3)

    assert Explainer.load(tmp_path).explain(model.scores(lists["user"]), lists).equals(whole)
    assert whole.drop("why", "parts").equals(lists)
