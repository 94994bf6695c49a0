import pytest

from aspectra.sentiment.deep import extra
from aspectra.sentiment.models import SentimentSettings


@pytest.fixture
def without_torch(monkeypatch):
    monkeypatch.setattr(extra, "find_spec", lambda name: None)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"models": ["smv"]}, "Did you mean svm"),
        ({"models": []}, "names no classifier"),
        ({"models": ["svm", "svm"]}, "names svm twice"),
        ({"ensemble": {"members": ["hybird"]}}, "Did you mean hybrid"),
        ({"ensemble": {"members": ["ensemble"]}}, "its own member"),
        ({"models": ["encoder"]}, r"encoder needs torch.*pip install .*\[deep\]"),
        ({"models": ["ensemble"]}, "ensemble needs torch"),
    ],
)
def test_bad_settings_are_refused_with_the_fix(defaults, without_torch, changes, message):
    with pytest.raises(ValueError, match=message):
        SentimentSettings(**defaults["sentiment"] | changes)


def test_an_ensemble_of_cheap_members_needs_no_extra(defaults, without_torch):
    changes = {"models": ["ensemble"], "ensemble": {"members": ["svm", "lexicon"]}}
    assert SentimentSettings(**defaults["sentiment"] | changes).models == ["ensemble"]
