from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aspectra.errors import InputError
from aspectra_flows import params
from aspectra_flows.settings import check
from aspectra_flows.trial import Trial

SHIPPED = params.TEMPLATE / params.FILE


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("topics.cuont=5", "cuont is not a setting. Did you mean count?"),
        ("topics.count=-1", "topics.count"),
        ("recommend.models=[eese]", "Did you mean ease?"),
        ("seed.low=1", "seed takes a value of its own"),
        ("schedule.timezone=Europe/Pari", "Did you mean Europe/Paris?"),
        ("text.dictionary=missing.txt", "there is no"),
        ("topics.count", "KEY=VALUE"),
        ("topics.models=[lda", "not valid YAML"),
    ],
)
def test_a_wrong_setting_is_named(defaults, setting, message):
    with pytest.raises(InputError) as refusal:
        check(params.apply(deepcopy(defaults), params.parse_overrides([setting])), Path())
    assert message in str(refusal.value)


@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"])))
def test_any_text_survives_a_rewrite_with_the_comments(tmp_path_factory, text):
    target = tmp_path_factory.mktemp("settings") / params.FILE
    params.rewrite(SHIPPED, target, {"data.columns.text": text})
    assert params.read(target)["data"]["columns"] == {"text": text}
    assert "# Gibbs sweeps" in target.read_text()


def test_a_list_can_be_set_and_then_emptied(tmp_path):
    params.rewrite(SHIPPED, target := tmp_path / params.FILE, {"recommend.models": ["bias"]})
    params.rewrite(target, target, {"recommend.models": []})
    assert params.read(target)["recommend"]["models"] == []


def test_a_rewrite_that_would_garble_the_file_leaves_it_alone(tmp_path):
    typed = "block:\n  models:  # a comment\n  - bias\n  bias:\n    shrinkage: 1\n"
    (target := tmp_path / params.FILE).write_text(typed)
    with pytest.raises(InputError, match="by hand"):
        params.rewrite(target, target, {"block.models": []})
    assert target.read_text() == typed


def test_the_form_gives_overrides_by_their_names():
    assert Trial().overrides() == {}
    assert Trial(topics=7, settings=["seed=1"]).overrides() == {"topics.count": 7, "seed": 1}


def test_the_trial_form_offers_the_presets_and_models():
    fields = Trial.model_json_schema()["properties"]
    assert {"auto", "hotel"} < set(fields["preset"]["enum"])
    assert "ease" in fields["recommenders"]["items"]["enum"]
