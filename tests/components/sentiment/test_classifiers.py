"""What every classifier of the default install must do."""

import os
import subprocess
import sys

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from aspectra.sentiment import task
from aspectra.sentiment.classifier import Classifier
from aspectra.sentiment.folds import out_of_fold
from aspectra.sentiment.models import CLASSIFIERS

CHEAP = [name for name, kind in CLASSIFIERS.items() if not kind.costly]
LEARNERS = [name for name in CHEAP if name != "lexicon"]


@pytest.fixture(scope="module")
def rated(corpus):
    """Mostly five stars, as real reviews are."""
    nouns = ["soup", "bread", "waiter", "table", "music"]
    words = ["great", "good", "nice", "lovely", "awful", "dirty"]
    texts = [f"We saw the {a}. The {b} is {word}." for a in nouns for b in nouns for word in words]
    return corpus(texts, rating=[5, 5, 5, 4, 1, 2] * 25)


@pytest.mark.parametrize("name", LEARNERS)
def test_learns_a_planted_rule_and_survives_saving(fit, accuracy, planted, name, tmp_path):
    train, unseen = planted
    model = fit(name, train)
    assert accuracy(model, unseen) == 1
    model.save(tmp_path)
    assert_frame_equal(Classifier.load(tmp_path).classify(*unseen), model.classify(*unseen))


@pytest.mark.parametrize("name", LEARNERS)
def test_learns_sentiment_towards_a_target(fit, accuracy, planted_targets, name):
    train, unseen = planted_targets
    assert accuracy(fit(name, train), unseen) > 0.95


@pytest.mark.parametrize("name", CHEAP)
def test_learns_negation_in_three_languages(corpus, fit, accuracy, negations, name):
    texts, labels = zip(*negations, strict=True)
    longer = [f"{text} {number}" for number in range(8) for text in texts]
    model = fit(name, corpus(longer, label=labels * 8))
    assert accuracy(model, corpus(texts, label=labels)) == 1


@pytest.mark.parametrize("name", CHEAP)
@pytest.mark.parametrize(
    ("texts", "columns", "classes"),
    [
        ([], {}, set()),
        ([None, None], {"rating": [1, 5]}, {"neutral"}),
        (["good soup"], {"rating": [5]}, {"positive"}),
        (["good soup", "bad soup"], {"label": ["meh", "meh"]}, {"meh"}),
    ],
)
def test_answers_for_every_row_of_a_tiny_table(
    corpus, fit, settings, name, texts, columns, classes
):
    reviews, tokens = data = corpus(texts, **columns)
    found = fit(name, data).classify(*data)
    assert set(found["sentiment"]) == classes
    assert found["valence"].is_null().to_list() == [text is None for text in texts]
    labels = reviews.select("review", "label").drop_nulls()
    assert len(out_of_fold(CLASSIFIERS[name], reviews, tokens, labels, settings(), 0)) == len(texts)


@pytest.mark.parametrize("name", CHEAP)
def test_each_sentence_is_classified_and_one_with_no_opinion_is_neutral(corpus, fit, rated, name):
    text = "The soup is great. We saw the bread. The waiter is awful."
    found = fit(name, rated).classify_sentences(*corpus([None, text]))
    assert [
        (review, text[start:end], sentiment) for review, start, end, sentiment, *_ in found.rows()
    ] == [
        (1, "The soup is great.", "positive"),
        (1, "We saw the bread.", "neutral"),
        (1, "The waiter is awful.", "negative"),
    ]


@pytest.mark.parametrize("name", CHEAP)
def test_a_model_of_whole_reviews_answers_about_a_target(corpus, fit, rated, name):
    texts = ["The soup is great, and the waiter is awful."] * 2 + ["The table is nice."]
    found = fit(name, rated).classify(*corpus(texts, term=["soup", "Waiter", "garden"]))
    assert found["sentiment"].to_list() == ["positive", "negative", "positive"]


@pytest.mark.parametrize("name", CHEAP)
def test_a_long_review_is_read_to_its_end(corpus, fit, rated, name):
    padding = "We saw the bread. " * 500
    texts = [f"{padding}The soup is {word}." for word in ("great", "awful")]
    liked, disliked = fit(name, rated).classify(*corpus(texts))["valence"]
    assert liked > disliked


def test_rows_keep_their_order_and_do_not_affect_each_other(fit, planted):
    model, (reviews, tokens) = fit("hybrid", planted[0]), planted[1]
    together = model.classify(reviews, tokens)
    assert_frame_equal(model.classify(reviews.reverse(), tokens), together.reverse())
    assert_frame_equal(model.classify(reviews[3], tokens), together[3], check_exact=True)


def test_valence_follows_the_texts_where_class_names_say_nothing(corpus, fit, rated):
    labels = ["a" if rating > 3 else "b" for rating in rated[0]["rating"]]
    model = fit("svm", corpus(rated[0]["text"], label=labels))
    found = model.classify(*corpus(["The soup is great.", "The soup is awful."]))
    assert found["sentiment"].to_list() == ["a", "b"]
    assert np.sign(found["valence"]).to_list() == [1, -1]


@pytest.mark.parametrize("name", LEARNERS)
def test_confidence_is_the_share_of_labels_that_are_right(corpus, fit, name):
    random = np.random.default_rng(0)
    liked, wrong = random.random((2, 1500)) < [[0.5], [0.2]]
    texts = [f"Dish {n} is {'zorp' if good else 'gluf'}" for n, good in enumerate(liked)]
    model = fit(name, corpus(texts, label=np.where(liked != wrong, "positive", "negative")))
    found = model.classify(*corpus([f"Dish {n} is zorp" for n in range(2000, 2100)]))
    assert found["confidence"].mean() == pytest.approx(0.8, abs=0.05)


def test_out_of_fold_cannot_recall_a_label(corpus, settings):
    """Each text is there twice, with a label that only memory could give."""
    random = np.random.default_rng(0)
    texts = [" ".join(map(str, random.integers(300, size=8))) + " is the code" for _ in range(200)]
    labels = random.choice(["negative", "positive"], 200).tolist()
    reviews, tokens = corpus(texts * 2, label=labels * 2)
    found = out_of_fold(
        CLASSIFIERS["svm"], reviews, tokens, reviews["review", "label"], settings(), 0
    )
    assert found["review"].equals(reviews["review"])
    assert (found["sentiment"] == reviews["label"]).mean() < 0.62


def test_a_large_corpus_is_sampled(fit, accuracy, planted, monkeypatch):
    (reviews, tokens), unseen = planted
    monkeypatch.setattr(task, "MAX_TOKENS", len(tokens) // 2)
    _, examples = task.Task.of(reviews, tokens, reviews["review", "label"], 0)
    assert len(examples) == pytest.approx(len(reviews) / 2, rel=0.25)
    assert accuracy(fit("svm", planted[0]), unseen) == 1


def test_an_ensemble_follows_the_member_that_knows(fit, accuracy, planted, tmp_path):
    fit("ensemble", planted[0], ensemble={"members": ["lexicon", "svm"]}).save(tmp_path)
    assert accuracy(Classifier.load(tmp_path), planted[1]) == 1


REFIT = """
import sys, polars as pl
from pathlib import Path
from aspectra.sentiment.models import CLASSIFIERS
assert not {"torch", "sklearn", "scipy", "gensim"} & set(sys.modules)
reviews, tokens = pl.read_parquet("reviews"), pl.read_parquet("tokens")
CLASSIFIERS["hybrid"].fit(reviews, tokens, reviews["review", "label"], None, 0).save(Path("again"))
"""


def test_another_process_starts_light_and_saves_the_same_bytes(fit, planted_targets, tmp_path):
    data = planted_targets[0]
    for name, table in zip(("reviews", "tokens"), data, strict=True):
        table.write_parquet(tmp_path / name)
    fit("hybrid", data).save(tmp_path / "first")
    threads = dict.fromkeys(
        ["POLARS_MAX_THREADS", "OMP_NUM_THREADS"], str(pl.thread_pool_size() + 2)
    )
    subprocess.run(
        [sys.executable, "-c", REFIT], cwd=tmp_path, env=os.environ | threads, check=True
    )
    for file in (tmp_path / "first").iterdir():
        assert file.read_bytes() == (tmp_path / "again" / file.name).read_bytes()
