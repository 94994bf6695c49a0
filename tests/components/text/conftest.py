import polars as pl
import pytest

from aspectra.text.tokenizer import TextSettings, Tokenizer


def _documents(texts):
    return pl.DataFrame({"text": list(texts)}, {"text": pl.String}).with_row_index("review")


@pytest.fixture(scope="session")
def tokenize():
    """Tokenizes texts, with a tokenizer fitted on `corpus`."""

    def run(*texts, corpus=(), language="auto", engine="rjieba", dictionary=""):
        settings = TextSettings(chinese_engine=engine, dictionary=None)
        tokenizer = Tokenizer.fit(_documents(corpus), settings, language, dictionary)
        return tokenizer.tokenize(_documents(texts))

    return run
