import itertools

import numpy as np
import polars as pl
import pytest

from aspectra.data.scale import Scale
from aspectra.data.table import documents, review_table
from aspectra.sentiment.labels import Labeller
from aspectra.sentiment.models import CLASSIFIERS, SentimentSettings
from aspectra.text.tokenizer import TextSettings, Tokenizer

NOUNS = ("soup", "bread", "waiter", "table", "music", "garden")
# Made-up words, so that no word list can know them.
PRAISE, BLAME = ("zorp", "blick"), ("gluf", "snarb")


@pytest.fixture(scope="session")
def corpus(defaults):
    """Makes a review table of texts and other columns, and its tokens."""
    nothing = documents(review_table(pl.DataFrame({"text": [""]})))
    tokenizer = Tokenizer.fit(nothing, TextSettings(**defaults["text"]), "auto", "")

    def make(texts, **columns):
        reviews = review_table(pl.DataFrame({"text": pl.Series(texts, dtype=pl.String), **columns}))
        return reviews, tokenizer.tokenize(documents(reviews))

    return make


@pytest.fixture(scope="session")
def settings(defaults):
    """Makes the default settings with some of their blocks' values changed."""

    def make(**changes):
        shipped = defaults["sentiment"]
        blocks = {name: shipped[name] | values for name, values in changes.items()}
        return SentimentSettings(**shipped | blocks)

    return make


@pytest.fixture(scope="session")
def fit(settings):
    def make(name, data, **changes):
        labels = Labeller.fit(data[0], Scale.of(data[0]["rating"])).labels(*data)
        return CLASSIFIERS[name].fit(*data, labels, settings(**changes), 0)

    return make


@pytest.fixture(scope="session")
def planted(corpus):
    """Training and unseen reviews whose label is one made-up word's, reversed after "not"."""
    rows = [
        (
            f"The {first} and the {second} are {'not ' * negated}{word}.",
            "positive" if (word in PRAISE) != negated else "negative",
        )
        for first, second in itertools.permutations(NOUNS, 2)
        for word in PRAISE + BLAME
        for negated in (False, True)
    ]
    np.random.default_rng(0).shuffle(rows)
    texts, labels = zip(*rows, strict=True)
    return corpus(texts[:180], label=labels[:180]), corpus(texts[180:], label=labels[180:])


@pytest.fixture(scope="session")
def planted_targets(corpus):
    """The same, where each text praises one term and blames another, and is a row for each."""
    rows = [
        (f"The {terms[0]} is {words[0]}, and the {terms[1]} is {words[1]}.", term, word in PRAISE)
        for terms in itertools.permutations(NOUNS, 2)
        for pair in itertools.product(PRAISE, BLAME)
        for words in (pair, pair[::-1])
        for term, word in zip(terms, words, strict=True)
    ]
    table = pl.DataFrame(rows, ["text", "term", "liked"], orient="row")
    label = pl.when("liked").then(pl.lit("positive")).otherwise(pl.lit("negative"))
    parts = table.with_columns(label=label, seen=pl.int_range(pl.len()) // 2 % 5 > 0)
    return tuple(
        corpus(part["text"], term=part["term"], label=part["label"])
        for part in (parts.filter(seen=True), parts.filter(seen=False))
    )


@pytest.fixture(scope="session")
def accuracy():
    return lambda model, data: (model.classify(*data)["sentiment"] == data[0]["label"]).mean()


@pytest.fixture(scope="session")
def negations():
    """Pairs of a text and its sentiment, in three languages and in Arabic dialects."""
    liked = {
        "The food is good": ["The food is not good", "The food isn't very good"],
        "这个菜好吃": ["这个菜不好吃", "这个菜不太好吃"],
        "الاكل لذيذ": [
            *("الاكل ليس لذيذ", "الاكل مش لذيذ", "الاكل مو لذيذ", "الاكل غير لذيذ"),
            *("الاكل غيرلذيذ", "الاكل ماكانش لذيذ"),
        ],
    }
    disliked = {
        "The food is bad": ["The food is not bad"],
        "这个菜很贵": ["这个菜不贵"],
        "الاكل سيء": ["الاكل مش سيء", "الاكل مو سيء"],
    }
    return [
        row
        for texts, plain, negated in (
            (liked, "positive", "negative"),
            (disliked, "negative", "positive"),
        )
        for text, opposites in texts.items()
        for row in [(text, plain), *((opposite, negated) for opposite in opposites)]
    ]


@pytest.fixture(scope="session")
def negated_in_english(corpus):
    """Reviews that teach negation in one language, with none of the opinion words tested."""
    rows = [
        (f"The {noun} is {'not ' * negated}{word}", "positive" if liked != negated else "negative")
        for noun in NOUNS
        for word, liked in (
            ("nice", True),
            ("great", True),
            ("fine", True),
            ("poor", False),
            ("awful", False),
            ("dirty", False),
        )
        for negated in (False, True)
    ]
    texts, labels = zip(*rows, strict=True)
    return corpus(texts, label=labels)
