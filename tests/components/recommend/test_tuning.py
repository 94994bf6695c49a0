import pytest
from pydantic import ValidationError

from aspectra.recommend.bias import Bias
from aspectra.recommend.ease import Ease
from aspectra.recommend.models import RECOMMENDERS, RecommendSettings
from aspectra.recommend.rat_ptf import RatPtf
from aspectra.recommend.tuning import tune


def test_ratings_choose_the_candidate_with_the_lowest_error(town):
    model = tune(Bias, {"shrinkage": [1e3, 1e4, 1]}, town.feedback, town.validation, seed=0)
    assert model.chosen == {"shrinkage": 1}


def test_lists_choose_each_setting_in_turn(town):
    block = {"l2": [100, 1e9], "popularity": [0.1], "max_items": [1, 60, 2]}
    model = tune(Ease, block, town.feedback, town.validation, seed=0)
    assert model.chosen == {"l2": 100, "popularity": 0.1, "max_items": 60}


@pytest.mark.parametrize("name", ["bias", "popularity"])
def test_with_no_validation_rows_the_middle_candidate_stands(name, town):
    kind = RECOMMENDERS[name]
    (setting,) = kind.Settings.model_fields
    model = tune(kind, {setting: [0.1, 0.5, 1]}, town.feedback, town.validation.clear(), seed=0)
    assert model.chosen == {setting: 0.5}


@pytest.mark.parametrize("rows", [0, 1, None])
def test_a_tuned_model_has_learned_nothing_from_the_validation_rows_but_its_settings(rows, town):
    block = {"rank": [2, 3], "iterations": 3}
    tuned = tune(RatPtf, block, town.feedback, town.validation[:rows], seed=0)
    assert tuned.slopes == tuned.refit(town.feedback, seed=0).slopes


def test_the_shipped_settings_cover_every_model(defaults):
    settings = RecommendSettings(**defaults["recommend"])
    assert settings.models == list(settings.blocks) == list(RECOMMENDERS)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"models": ["eas"]}, "eas is not a recommender. Did you mean ease?"),
        ({"models": ["cp", "cp"]}, "names cp twice"),
        ({"poor": {}}, "Did you mean pore?"),
        ({"bias": None}, "bias needs a block that sets shrinkage"),
        ({"bias": {}}, "bias.shrinkage: Field required"),
        ({"bias": {"shrink": 1}}, "bias.shrink is not a setting. Did you mean shrinkage?"),
        ({"bias": {"shrinkage": []}}, "bias.shrinkage has no candidates"),
        ({"bias": {"shrinkage": [1, -1]}}, "bias.shrinkage: Input should be greater than 0"),
    ],
)
def test_bad_settings_are_refused_with_their_name(defaults, change, message):
    with pytest.raises(ValidationError) as refusal:
        RecommendSettings(**defaults["recommend"] | change)
    assert message in str(refusal.value)
