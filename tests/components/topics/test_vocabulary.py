import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aspectra.topics.corpus import Corpus
from aspectra.topics.vocabulary import Vocabulary, content_words

PHRASES = pl.DataFrame(
    [("ice", "cream"), ("cream", "cake"), ("cake", "shop"), ("very", "good"), ("the", "cake")],
    ["first", "second"],
    orient="row",
)


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        (["the ice creams"], ["ice creams"]),
        (["ice cream cake"], ["ice cream", "cake"]),
        (["ice cream cake shop"], ["ice cream", "cake shop"]),
        (["ice , cream"], ["ice", "cream"]),
        (["ice", "cream"], ["ice", "cream"]),
        (["very good"], ["very", "good"]),
        (["the cake"], ["cake"]),
    ],
)
def test_a_phrase_with_a_noun_is_one_word(tokens_of, texts, words):
    assert content_words(tokens_of(texts), PHRASES)["word"].to_list() == words


def test_a_phrase_is_shown_without_a_space_where_it_was_written_without(tokens_of):
    tokens = tokens_of(["ice cream"]).with_columns(start=pl.Series([0, 3]))
    assert content_words(tokens, PHRASES).row(0) == (0, "ice cream", "icecream")


def test_a_stem_is_shown_in_its_commonest_form_and_rare_ones_are_dropped(tokens_of):
    vocabulary = Vocabulary.fit(tokens_of(["eggs egg eggs tea", "tea tea tea jam"]), PHRASES)
    assert vocabulary.stems.rows() == [("tea", "tea"), ("egg", "eggs")]
    corpus = vocabulary.encode(tokens_of(["egg jam tea", "jam", "tea"]))
    assert (corpus.words.tolist(), corpus.lengths.tolist()) == ([1, 0, 0], [2, 1])


@given(st.lists(st.integers(1, 7)))
def test_the_halves_share_out_each_review(lengths):
    corpus = Corpus(np.arange(sum(lengths), dtype=np.int32), np.array(lengths, np.int32), 99)
    observed, hidden = corpus.halves()
    for review in range(len(lengths)):
        words = corpus.words[corpus.reviews == review].tolist()
        assert observed.words[observed.reviews == review].tolist() == words[::2]
        assert hidden.words[hidden.reviews == review].tolist() == words[1::2]
