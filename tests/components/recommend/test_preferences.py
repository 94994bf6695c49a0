"""PORE on an example worked by hand, with a shrinkage of 1.

Scores as written, on the scale of 1 to 5:

              x: food  service    y: food
    ann          1       4           3
    bob          5                   3
    cat          (rated x and said nothing)

Food's mean is 3 and service's is 4, and so are both items' consensus on them. Ann is 2 below it
over three scores, so her habit is −2 / (3 + 1) = −1/2. Bob's is 2 / (2 + 1) = 2/3. Less habits:

    ann         3/2     9/2         7/2
    bob        13/3                 7/3

Food's mean is now 35/12, and both items' scores on it sum to 35/6, so S = (35/6 + 35/12) / 3 =
35/12 for both. Service has S = 9/2 for both.
"""

import numpy as np
import polars as pl
import pytest

from aspectra.recommend.history import History
from aspectra.recommend.preferences import Preferences

FOOD, SERVICE = 35 / 12, 9 / 2


@pytest.fixture
def history(make_feedback):
    rows = {"user": ["ann", "ann", "bob", "bob", "cat"], "item": list("xyxyx"), "rating": 3}
    written = [(0, "food", 1), (0, "service", 4), (1, "food", 3), (2, "food", 5), (3, "food", 3)]
    opinions = [(review, aspect, (score - 3) / 2) for review, aspect, score in written]
    return History.of(make_feedback(rows, [*opinions, (4, "general", 1)]))


@pytest.fixture
def preferences(history):
    return Preferences.fit(history, shrinkage=1)


def test_an_items_quality_is_its_mean_score_less_habits(preferences):
    assert preferences.quality == pytest.approx(np.array([[FOOD, SERVICE]] * 3))


def test_concern_sets_a_users_mentions_against_everyones(preferences, history):
    everyone = np.array([5 / (4 + 1), 5 / (1 + 1)])
    own = np.array([[3 / 2, 2 / 2], [3 / 2, 1 / 2], [1 / 1, 1 / 1]])
    assert preferences.concern(history) == pytest.approx(own * everyone)


def test_requirement_grows_with_scores_below_the_items_mean(preferences, history):
    ann = [((FOOD - 3 / 2 + 1) / FOOD + 1 / FOOD) / 2, 1 / SERVICE]
    bob = [(1 / FOOD + (FOOD - 7 / 3 + 1) / FOOD) / 2, 0.1 / SERVICE]
    cat = [0.1 / FOOD, 0.1 / SERVICE]
    assert preferences.requirement(history) == pytest.approx(np.array([ann, bob, cat]))


def test_the_score_weighs_quality_by_concern_and_requirement(preferences, history):
    food, service = 3 / 2 * 41 / 70, 5 / 2 * 2 / 9
    ann = preferences.weights(history)[0] @ preferences.quality[0]
    assert ann == pytest.approx((food * FOOD + service * SERVICE) / (food + service))


def test_silent_and_unknown_users_weigh_aspects_by_everyones_mentions(preferences, history):
    weights = preferences.weights(history.select(pl.Series(["cat", "stranger"])))
    assert weights == pytest.approx(np.array([[4 / 5, 1 / 5]] * 2))


def test_a_study_can_leave_out_each_measure(history):
    def weights(without):
        return Preferences.fit(history, 1, without).weights(history)[0]

    assert weights("requirement") == pytest.approx([3 / 8, 5 / 8])
    assert weights("concern") == pytest.approx(np.array([41 / 70, 2 / 9]) / (41 / 70 + 2 / 9))
    assert Preferences.fit(history, 1, "habit").quality[0] == pytest.approx([3, 4])


def test_few_opinions_move_an_item_only_part_of_the_way(make_feedback):
    rows = {"user": list("ab"), "item": list("xy"), "rating": 3}
    history = History.of(make_feedback(rows, [(0, "food", 1), (1, "food", -1)]))
    # The consensus is 4 and 2, the habits are ±1/2, and 9/2 and 3/2 are shrunk halfway to 3.
    assert Preferences.fit(history, shrinkage=1).quality[:, 0] == pytest.approx([3.75, 2.25, 3])
