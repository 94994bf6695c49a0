import numpy as np
import polars as pl
from gensim.models import Phrases
from hypothesis import given
from hypothesis import strategies as st

from aspectra.text.embedding import (
    MIN_PHRASE_COUNT,
    MIN_PHRASE_NPMI,
    Embedding,
    Embeddings,
    EmbedSettings,
)

SETTINGS = EmbedSettings(dimensions=16, epochs=20)


def test_words_used_alike_get_near_vectors_and_fixed_pairs_become_phrases(tokenize):
    random = np.random.default_rng(0)
    groups = ["soup rice bread noodle salad", "waiter host manager chef owner"]
    texts = [" ".join(random.choice(groups[n % 2].split(), 6)) for n in range(600)]
    tokens = tokenize(*texts, *["ice cream"] * 20)
    found = Embeddings.fit(tokens, SETTINGS, seed=0).of("en")
    vector = dict(zip(found.stems["stem"], found.vectors, strict=True))
    assert vector["soup"] @ vector["rice"] > vector["soup"] @ vector["waiter"]
    assert found.phrases.rows() == [("ice", "cream")]
    assert np.array_equal(Embeddings.fit(tokens, SETTINGS, seed=0).of("en").vectors, found.vectors)


def test_a_language_with_no_repeated_words_has_no_vectors(tokenize):
    embeddings = Embeddings.fit(tokenize("Good soup"), SETTINGS, seed=0)
    assert len(embeddings.of("en").vectors) == len(embeddings.of("zh").vectors) == 0


@given(
    st.lists(st.lists(st.sampled_from(["soup", "ice cream", "tea", "."]), max_size=30), max_size=9)
)
def test_the_phrases_are_those_that_gensim_finds(tokenize, reviews):
    tokens = tokenize("Soup", *map(" ".join, reviews))
    words = tokens.filter(pl.col("tag") != "punctuation")
    sentences = words.group_by("review", "sentence").agg("stem")["stem"].to_list()
    expected = Phrases(
        sentences, MIN_PHRASE_COUNT, MIN_PHRASE_NPMI, scoring="npmi"
    ).export_phrases()
    found = Embedding.fit(tokens, EmbedSettings(dimensions=2, epochs=1), seed=0).phrases
    assert {"_".join(pair) for pair in found.rows()} == set(expected)
