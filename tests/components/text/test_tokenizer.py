import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from aspectra.text.detection import detect
from aspectra.text.tokenizer import LANGUAGES
from aspectra.text.tokens import TOKENS, batches, sample

PIECES = [
    *("Good", "n't", "it's", "a bit", "İ", "ß", "3.5", "<br>", "www.a.io", "👍🏽", "\u200b", "\0"),
    *("很", "不好", "臺灣", "ＱＱ", "，", "。", "والغرفة", "للفندق", "جدااا", "نظيفةٌ", "ـ", "،"),
    *(" ", "  ", "\n", "\r\n", "\t", "\u3000", ".", "-", "'"),
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=10).map("".join)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The soup was cold", "en"),
        ("👍👍", "en"),
        ("iPhone的屏幕很好", "zh"),
        ("الفندق nice جدا", "ar"),
        ("La comida estaba muy buena", "other"),
        ("Das Essen ist sehr gut", "other"),
        ("料理がとてもおいしかったです", "other"),
        ("غذای این رستوران خیلی خوب بود", "other"),
        ("Очень вкусно", "other"),
    ],
)
def test_detects_the_language(text, language):
    assert detect(pl.Series([text])).item() == language


def test_a_mixed_file_keeps_its_order_and_skips_other_languages(tokenize):
    tokens = tokenize("好吃", "Очень вкусно", "Good", "ممتاز")
    assert tokens.select("review", "language").rows() == [(0, "zh"), (2, "en"), (3, "ar")]


def test_no_documents_give_an_empty_table(tokenize):
    assert_frame_equal(tokenize(), TOKENS.to_frame())


@given(st.lists(texts, max_size=4), st.sampled_from(sorted(LANGUAGES)))
def test_tokens_cover_the_text_in_order(tokenize, reviews, language):
    tokens = tokenize(*reviews, language=language)
    assert tokens.null_count().sum_horizontal().item() == 0
    for review, text in enumerate(reviews):
        place = 0
        for start, end in tokens.filter(review=review).select("start", "end").rows():
            assert place <= start < end <= len(text)
            assert not text[place:start].strip().strip("\0")
            place = end
        assert not text[place:].strip().strip("\0")


@given(texts, texts)
def test_a_review_is_read_the_same_in_any_company(tokenize, before, text):
    together = tokenize(before, text, before).filter(review=1)
    assert_frame_equal(together.drop("review"), tokenize(text).drop("review"))


def test_numbers_sentences_and_clauses(tokenize):
    tokens = tokenize("Dr. Lee came, smiled but left. Fine!")
    places = {row[0]: row[1:] for row in tokens.select("word", "sentence", "clause").rows()}
    found = [places[word] for word in ("lee", "smiled", "left", "fine")]
    assert found == [(0, 0), (0, 1), (0, 2), (1, 3)]


@pytest.mark.parametrize(
    ("text", "word", "felt"),
    [
        ("It is good", "good", 0.7),
        ("It is very good", "good", 1.05),
        ("It wasn't good", "good", -0.7),
        ("It is not very good", "good", -0.49),
        ("It is not cheap, but good", "good", 0.7),
        ("It is not fresh or good", "good", -0.7),
        ("It is not only good", "good", 0.7),
        ("It is too sweet", "sweet", -0.75),
        ("不好", "好", -0.7),
        ("不会太甜", "甜", 0.35),
        ("نظيف جدا", "نظيف", 1.05),
        ("مش نظيف", "نظيف", -0.7),
    ],
)
def test_degree_and_negation(tokenize, text, word, felt):
    token = tokenize(text).row(by_predicate=pl.col("word") == word, named=True)
    assert token["prior"] * token["weight"] == pytest.approx(felt)


def test_batches_and_samples_cut_no_review(tokenize):
    tokens = tokenize(*["one two three"] * 100)
    parts = list(batches(tokens, 7))
    assert_frame_equal(pl.concat(parts), tokens)
    assert {len(part) for part in parts} == {6, 9}
    drawn = sample(tokens, 60, seed=0)
    assert len(drawn) == pytest.approx(60, abs=6)
    assert set(drawn.group_by("review").len()["len"]) == {3}
    assert_frame_equal(sample(tokens, 300, seed=0), tokens)
