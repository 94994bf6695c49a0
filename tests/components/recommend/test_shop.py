"""Profiles of items and users, their quotes, and similar items."""

from dataclasses import replace

import polars as pl
import pytest

from aspectra.errors import InputError
from aspectra.recommend.explain import Explainer
from aspectra.recommend.popularity import Popularity
from aspectra.recommend.quotes import LONGEST, quotes
from aspectra.recommend.similar import Similarity


@pytest.fixture
def feedback(make_feedback):
    """Everyone praises the food of x and y but the critic, who is pleased with the price."""
    rows = {"user": ["al", "bo", "cy", "critic", "al", "bo"], "item": list("xxxxyy"), "rating": 4}
    food = [(review, "food", -1 if review == 3 else 1) for review in range(6)]
    return make_feedback(rows, [*food, (3, "price", 1)])


def test_an_items_profile_counts_and_quotes_its_reviews(feedback):
    profile = Explainer.fit(feedback).profiles.of_items(pl.Series(["y", "x"]))

    assert profile.select("item", "aspect", "mentions", "praise", "fault").rows() == [
        ("y", "food", 2, 2, 0),
        ("x", "food", 4, 3, 1),
        ("x", "price", 1, 1, 0),
    ]
    assert profile["score"][0] > profile["usual"][0] == profile["usual"][1] > profile["score"][1]
    assert profile["quote"][2] == "The price was superb on visit 3."


def test_a_user_is_demanding_where_they_fault_what_others_praise(feedback):
    profile = Explainer.fit(feedback).profiles.of_users(pl.Series(["critic", "stranger", "al"]))

    assert profile.select("user", "aspect", "mentions", "demanding").rows() == [
        ("critic", "food", 1, True),
        ("critic", "price", 1, False),
        ("al", "food", 2, False),
    ]
    assert profile["concern"].to_list() == pytest.approx([2 * 6 / 7, 2 * 6 / 2, 3 / 2 * 6 / 7])
    assert profile.filter(user="critic")["weight"].sum() == pytest.approx(1)


def test_an_explanation_says_what_the_user_is_demanding_on(feedback):
    model = Popularity.fit(feedback, Popularity.Settings(unliked_weight=0), seed=0)
    why = Explainer.fit(feedback).explain(
        scores := model.scores(pl.Series(["critic"])), scores.lists(1)
    )["why"]
    assert "You are demanding on food: here 2 reviewers praise it and none faults it." in why[0]
    why = Explainer.fit(feedback).explain(
        scores := model.scores(pl.Series(["cy"])), scores.lists(1)
    )["why"]
    assert "You care about food: here" in why[0]


def test_a_newcomer_has_a_profile_at_once(feedback, make_feedback):
    newcomers = make_feedback({"user": "new", "item": "y", "rating": 1}, [(0, "food", -1)])
    profile = Explainer.fit(feedback).profiles.of_users(pl.Series(["new"]), newcomers)
    assert profile.select("aspect", "demanding").rows() == [("food", True)]


def test_praise_is_quoted_from_a_review_whose_stars_agree(make_feedback):
    rows = {"user": ["al", "bo"], "item": "x", "rating": [5, 1]}
    feedback = make_feedback(rows, [(0, "food", 0.3), (1, "food", 1)])
    assert quotes(feedback)["quote"].to_list() == ["The food was superb on visit 0."]


@pytest.mark.parametrize("filler", ["and so on ", "然后还有"])
def test_a_long_sentence_is_cut_around_its_opinion(make_feedback, filler):
    text = f"{filler * 50}superb {filler * 50}"
    feedback = make_feedback({"user": "al", "item": "x", "rating": 5}, [(0, "food", 1)])
    spans = {"sentence_start": 0, "sentence_end": len(text), "opinion_start": text.index("superb")}
    feedback = replace(
        feedback,
        reviews=feedback.reviews.with_columns(text=pl.lit(text)),
        opinions=feedback.opinions.with_columns(**spans),
    )

    quote = quotes(feedback)["quote"].item()

    assert quote[0] == quote[-1] == "…"
    assert "superb" in quote
    assert quote[1:-1] in text
    assert len(quote) <= LONGEST + 2


def test_similar_items_lie_on_the_same_side_of_the_river(town, tmp_path):
    Similarity.of(town.feedback).save(tmp_path)
    similar = Similarity.load(tmp_path).similar(pl.Series(["i4", "i7"]), 5)

    assert similar.select("item", "rank").rows() == [
        (i, n) for i in ["i4", "i7"] for n in range(1, 6)
    ]
    for item, other, score, parts in similar["item", "similar", "score", "parts"].rows():
        assert item != other
        assert int(item[1:]) % 2 == int(other[1:]) % 2
        assert 0 < score == pytest.approx(sum(part["value"] for part in parts))


def test_items_with_no_customer_in_common_are_similar_by_their_words_or_not_at_all(make_feedback):
    texts = ["warm tubes", "tubes glow", "nylon strings"]
    rows = {"user": list("abc"), "item": ["amp", "preamp", "guitar"], "rating": 4, "text": texts}

    similar = Similarity.of(make_feedback(rows)).similar(pl.Series(["amp", "guitar"]), 5)

    assert similar.select("item", "why").rows() == [
        ("amp", "preamp is similar for what their reviews share (notably the word “tubes”).")
    ]


def test_an_unknown_item_is_refused_by_name(feedback):
    with pytest.raises(InputError, match="no review of the item nowhere"):
        Explainer.fit(feedback).profiles.of_items(pl.Series(["x", "nowhere"]))
    with pytest.raises(InputError, match="no review of the item nowhere"):
        Similarity.of(feedback).similar(pl.Series(["nowhere"]), 3)
