import numpy as np
import pytest

from aspectra.sentiment.lexicon import DICTIONARY, Lexicon


@pytest.fixture(scope="module")
def balance(corpus):
    return lambda *texts, **columns: DICTIONARY.weigh(*corpus(texts, **columns)) @ [1, -1]


def test_negation_reverses_an_opinion_with_no_labels_at_all(corpus, fit, negations):
    texts = [text for text, _ in negations]
    found = fit("lexicon", corpus([])).classify(*corpus(texts))
    assert list(zip(texts, found["sentiment"], strict=True)) == negations


@pytest.mark.parametrize(
    "texts",
    [
        ("It is slightly good", "It is good", "It is very good"),
        ("这个菜有点好吃", "这个菜好吃", "这个菜非常好吃"),
        ("الاكل لذيذ قليلا", "الاكل لذيذ", "الاكل لذيذ جدا"),
    ],
)
def test_degree_words_scale_an_opinion(balance, texts):
    weak, plain, strong = balance(*texts)
    assert 0 < weak < plain < strong


@pytest.mark.parametrize(
    "text",
    [
        "The food is good, but the room is dirty",
        "Although the food is good, the room is dirty",
        "The room is dirty, although the food is good",
        "菜很好吃，但是房间很脏",
        "الاكل لذيذ لكن الفندق متسخ",
    ],
)
def test_contrast_favours_the_main_clause(balance, text):
    assert balance(text)[0] < 0


def test_words_of_feeling_count(balance):
    assert (balance("They cheated us", "我很生气", "هذا غباء") < 0).all()


def test_a_corpus_adds_the_words_that_lean_and_no_others(corpus):
    data = corpus(["The soup is zorp"] * 30 + ["The soup is gluf"] * 10)
    learned = Lexicon.fit(*data, np.repeat([1.0, -1.0], [30, 10])).learned
    assert {stem: np.sign(value) for _, stem, value in learned.iter_rows()} == {
        "zorp": 1,
        "gluf": -1,
    }
