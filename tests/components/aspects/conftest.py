from dataclasses import dataclass

import polars as pl
import pytest

from aspectra.aspects.annotations import Annotations
from aspectra.aspects.extractor import Extractor
from aspectra.aspects.miner import Miner
from aspectra.aspects.settings import AspectSettings
from aspectra.data.sample import SampleSettings, generate
from aspectra.text.embedding import Embeddings, EmbedSettings
from aspectra.text.tokenizer import TextSettings, Tokenizer
from aspectra.topics.model import Topics, TopicSettings

TOPICS = TopicSettings(models=["lda"], count=8, alpha="auto", beta=0.01, sweeps=20)


def _documents(texts):
    return pl.DataFrame({"text": list(texts)}, {"text": pl.String}).with_row_index("review")


@dataclass
class Fitted:
    texts: list[str]
    tokenizer: Tokenizer
    extractor: Extractor
    miner: Miner

    def mine(self, *texts, out_of_fold=False):
        documents = _documents(texts)
        tokens = self.tokenizer.tokenize(documents)
        unrated = documents["review"] if out_of_fold else None
        return self.miner.opinions(documents, tokens, self.extractor.pairs(tokens), unrated)

    def read(self, text, *columns):
        return self.mine(text).select(columns).rows()


def _fit(texts=(), signed=(), preset="auto", seeds=None, annotations=None):
    documents = _documents(texts)
    ratings = pl.DataFrame({"signed": list(signed)}, {"signed": pl.Float64}).with_row_index(
        "review"
    )
    text = TextSettings(chinese_engine="rjieba", dictionary=None)
    tokenizer = Tokenizer.fit(documents, text, "auto", "")
    tokens = tokenizer.tokenize(documents)
    embeddings = Embeddings.fit(tokens, EmbedSettings(dimensions=24, epochs="auto"), 0)
    topics = Topics.fit("lda", tokens, embeddings, TOPICS, 0)
    settings = AspectSettings(preset=preset, seeds=seeds or {}, annotations=None)
    rest = settings, Annotations.read(annotations, tokenizer), 0
    extractor = Extractor.fit(tokens, embeddings, *rest)
    pairs = extractor.pairs(tokens)
    miner = Miner.fit(documents, tokens, pairs, ratings, embeddings, extractor, topics, *rest)
    return Fitted(list(texts), tokenizer, extractor, miner)


@pytest.fixture(scope="session")
def fit():
    """Runs the whole text pipeline on a corpus and its ratings."""
    return _fit


@pytest.fixture(scope="session")
def untaught():
    """The restaurant preset, with no corpus at all."""
    return _fit(preset="restaurant")


def fit_sample():
    reviews = generate(SampleSettings(users=120, items=20), seed=0).reviews
    return _fit(reviews["text"], (reviews["rating"] - 3) / 2)


@pytest.fixture(scope="session")
def sampled():
    """Fitted on the synthetic sample, with no preset."""
    return fit_sample()
