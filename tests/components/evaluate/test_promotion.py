import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from aspectra.evaluate.comparison import Comparison, compare_macro_f1, compare_ndcg, compare_rmse
from aspectra.evaluate.contest import Contest
from aspectra.evaluate.drift import Profile, changes
from aspectra.evaluate.promotion import Evidence, decide

ERRORS = np.random.default_rng(0).normal(size=(2, 500))


@pytest.mark.parametrize(
    ("challenger", "worse"),
    [(ERRORS[0] * 1.02, True), (ERRORS[0] * 0.9, False), (ERRORS[0], False), (ERRORS[1], False)],
    ids=["always a little worse", "better", "the same", "different by noise"],
)
def test_rmse_is_worse_only_beyond_noise(challenger, worse):
    assert compare_rmse(challenger, ERRORS[0]).worse == worse


def test_few_rows_tell_nothing():
    assert not compare_ndcg(np.zeros(99), np.ones(99)).worse
    assert compare_ndcg(np.zeros(100), np.ones(100)).worse


@given(st.lists(st.tuples(*[st.sampled_from("abc")] * 2), min_size=1, max_size=20))
def test_macro_f1_is_scikit_learns(rows):
    truth, found = (pl.Series(column) for column in zip(*rows, strict=True))
    expected = f1_score(truth, found, labels=truth.unique().to_list(), average="macro")
    assert compare_macro_f1(truth, found, truth).challenger == pytest.approx(expected)


@pytest.mark.parametrize(
    ("evidence", "promoted", "reason"),
    [
        ({"champion": None}, True, "no champion"),
        ({"comparisons": [Comparison("rmse", 1.01, 1, 500, False)]}, True, "no worse"),
        ({"comparisons": [Comparison("rmse", 2, 1, 50, False)]}, True, "under 100 rows"),
        ({"comparisons": [Comparison("rmse", 2, 1, 500, True)]}, False, "worse than version 3"),
        ({"lost_queries": ["recommend"]}, False, "cannot recommend"),
        ({"failure": "no such file", "champion": None}, False, "no such file"),
        ({"trial": True, "champion": None}, False, "trial"),
        ({"pinned": True}, False, "pinned"),
    ],
)
def test_the_rule(evidence, promoted, reason):
    verdict = decide(Evidence(**{"trial": False, "failure": None, "champion": "3"} | evidence))
    assert verdict.promoted == promoted
    assert reason in verdict.reason


def test_validation_rows_choose_the_winner_and_test_rows_only_report():
    validation = {"a": {"rmse": 0.9}, "b": {"rmse": 0.8}}
    contest = Contest("rmse", validation, test={"a": {"rmse": 0.1}, "b": {"rmse": 0.7}})
    assert (contest.winner, contest.headline) == ("b", 0.7)


@pytest.mark.parametrize(
    ("now", "found"),
    [
        (Profile(5000, [0.5, 5], {"en": 4600, "zh": 400}), []),
        (Profile(499, [1, 5], {"en": 499}), ["the reviews fell from 1,000 to 499"]),
        (Profile(1000, [1, 10], {"en": 1000}), ["ratings now run from 1 to 10, not 1 to 5"]),
        (Profile(1000, [1, 5], {"en": 800, "ar": 200}), ["20% are in a new language (ar)"]),
    ],
)
def test_changes_in_the_data(now, found):
    assert changes(Profile(1000, [1, 5], {"en": 998, "ar": 2}), now) == found
