import numpy as np

from aspectra.text.embedding import Embeddings, EmbedSettings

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
