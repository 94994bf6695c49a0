from datetime import datetime
from math import log

import polars as pl
import pytest

from aspectra.recommend.history import History


def test_only_a_users_latest_rated_review_of_an_item_counts(make_feedback):
    old, new = datetime(2020, 1, 1), datetime(2021, 1, 1)
    rows = {
        "user": ["al", "al", "al", "al", "bo", "bo", None],
        "item": "x",
        "rating": [1, 2, 3, None, 4, 5, 5],
        "time": [new, old, None, new, old, old, new],
    }
    feedback = make_feedback(rows, [(0, "food", -1), (1, "price", 1), (6, "food", 1)])

    assert sorted(feedback.reviews.select("user", "rating").rows()) == [("al", 1), ("bo", 5)]
    assert feedback.opinions["review"].to_list() == [0]


def test_a_review_has_one_score_for_each_named_aspect(make_feedback):
    opinions = [(0, "food", 1), (0, "general", 1), (0, "food", -0.5)]
    feedback = make_feedback({"user": "al", "item": "x", "rating": 3}, opinions)
    assert feedback.mentions().rows() == [("al", "x", "food", 0.25)]


def test_a_missing_column_is_named(make_feedback):
    assert "no user or item column" in make_feedback({"rating": [1, 2]}).lack()


@pytest.mark.parametrize(("users", "enough"), [(49, False), (50, True)])
def test_fifty_users_must_have_come_back(make_feedback, users, enough):
    rows = {"user": [*range(users), *range(users + 9)], "item": range(2 * users + 9), "rating": 3}
    lack = make_feedback(rows).lack()
    assert lack is None if enough else lack.endswith("have 49.")


def test_helpfulness_is_the_log_odds_of_a_helpful_vote(make_feedback):
    votes = {"helpful_votes": [3, 3, 0, 0, None], "total_votes": [4, None, 2, 0, None]}
    history = History.of(make_feedback({"user": list("abcde"), "item": "x", "rating": 3} | votes))
    expected = [log(4 / 2), log(4), log(1 / 3), None, None]
    assert history.reviews["helpfulness"].to_list() == pytest.approx(expected)


def test_a_known_users_new_review_replaces_their_old_one(make_feedback):
    old = make_feedback({"user": "al", "item": ["x", "y"], "rating": [1, 2]}, [(0, "food", -1)])
    new = make_feedback({"user": "al", "item": "x", "rating": 5})

    history = History.of(old).select(pl.Series(["al"]), new)

    assert sorted(history.reviews["rating"]) == [2, 5]
    assert history.mentions.is_empty()
