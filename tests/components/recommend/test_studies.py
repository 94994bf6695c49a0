"""The papers' studies of recommenders, in the town where their claims are true by design."""

import polars as pl
import pytest

from aspectra.experiments.collaborative import collaborative
from aspectra.experiments.results import RESULTS
from aspectra.experiments.sparsity import by_sparsity
from aspectra.experiments.tensor_size import by_tensor_size
from aspectra.recommend.history import History


def rmse(table):
    assert table.schema == RESULTS
    return {(model, x): value for _, model, x, _, value in table.filter(metric="rmse").rows()}


def test_a_larger_tensor_lets_factorization_pull_ahead_of_the_biases(fitted, town):
    models = {name: fitted(name) for name in ["bias", "ease", "rat_ptf"]}

    errors = rmse(by_tensor_size(models, town.feedback, town.test, seed=0, shares=[0.1, 1]))

    assert list(errors) == [("rat_ptf", 24), ("bias", 24), ("rat_ptf", 240), ("bias", 240)]
    small, large = (errors["rat_ptf", x] / errors["bias", x] for x in (24, 240))
    assert large < 0.8 * small


def test_pore_beats_collaborative_filtering_on_few_reviews_and_needs_concern(fitted, town):
    errors = rmse(by_sparsity(fitted("pore"), town.feedback, town.test, seed=0, percents=[25]))

    assert len(errors) == 8
    assert errors["pore", 25] < min(errors["user_cf", 25], errors["item_cf", 25])
    assert errors["pore_alone", 25] < errors["pore_alone_without_concern", 25]


@pytest.mark.parametrize(
    ("side", "own", "other"), [("row", "user", "item"), ("column", "item", "user")]
)
def test_collaborative_filtering_follows_those_who_agree(make_feedback, side, own, other):
    # a and b agree, and b puts z 1 above their mean. c disagrees, and so has no say.
    rows = {own: list("aabbbccc"), other: list("xyxyzxyz"), "rating": [4, 2, 5, 2, 5, 1, 5, 1]}
    pairs = pl.DataFrame({own: ["a", "a", "new"], other: ["z", "new", "z"]})

    predicted = collaborative(History.of(make_feedback(rows)), pairs, side)

    assert predicted["prediction"].to_list() == pytest.approx([3 + 1, 3, 25 / 8])
