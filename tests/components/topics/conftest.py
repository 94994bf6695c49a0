import numpy as np
import polars as pl
import pytest

from aspectra.text.embedding import Embeddings, EmbedSettings
from aspectra.text.tokens import TOKENS

THEMES = ("food", "room", "staff", "price")


@pytest.fixture(scope="session")
def tokens_of():
    """Makes a token table of texts. "the" is a stop word, "very" no noun, and "," ends a clause."""

    def make(texts, language="en", first=0):
        rows = []
        for review, text in enumerate(texts, first):
            start = clause = 0
            for word in text.split():
                tag = {",": "punctuation", "very": "degree", "good": "adjective"}.get(word, "noun")
                place = review, language, 0, clause, start, start + len(word)
                rows.append((*place, word, word.removesuffix("s"), tag, word in ("the", ","), 0, 1))
                start += len(word) + 1
                clause += word == ","
        return pl.DataFrame(rows, TOKENS, orient="row")

    return make


@pytest.fixture(scope="session")
def planted(tokens_of):
    """Training and held-out tokens from four topics, whose words are food0, food1, room0 ..."""
    random = np.random.default_rng(0)
    zipf = 1 / np.arange(1, 61)
    texts = [
        " ".join(
            f"{theme}{random.choice(60, p=zipf / zipf.sum())}"
            for theme in random.choice(THEMES, 14, p=random.dirichlet([0.2] * 4))
        )
        for _ in range(600)
    ]
    return tokens_of(texts[:400]), tokens_of(texts[400:], first=400)


@pytest.fixture(scope="session")
def embeddings(planted):
    return Embeddings.fit(planted[0], EmbedSettings(dimensions=16, epochs=20), seed=0)
