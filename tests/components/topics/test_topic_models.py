from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from pydantic import ValidationError

from aspectra.text.embedding import Embeddings, EmbedSettings
from aspectra.topics.concepts import meanings, share_topics
from aspectra.topics.corpus import Corpus
from aspectra.topics.model import MODELS, Topics, TopicSettings
from aspectra.topics.neighbours import ReviewIndex
from aspectra.topics.quality import coherence, completion


@pytest.fixture(scope="module")
def settings(defaults):
    return TopicSettings(**defaults["topics"] | {"count": 4, "sweeps": 80})


@pytest.fixture(scope="module", params=MODELS)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def topics(name, planted, embeddings, settings):
    return Topics.fit(name, planted[0], embeddings, settings, seed=0)


def test_planted_topics_are_recovered(topics):
    themes = [{word.rstrip("0123456789") for word in top} for top in topics.describe()["words"]]
    assert sorted(map(sorted, themes)) == [["food"], ["price"], ["room"], ["staff"]]


def test_topics_are_distributions(topics):
    model = topics.languages["en"]
    assert model.word_topic.shape == (len(model.stems), 4)
    assert model.word_topic.sum(axis=0) == pytest.approx(1, abs=1e-5)
    assert model.prevalence == pytest.approx(0.25, abs=0.05)


def test_topics_explain_unseen_reviews_better_than_word_frequencies(
    topics, planted, embeddings, settings
):
    one_topic = Topics.fit(
        "lda", planted[0], embeddings, settings.model_copy(update={"count": 1}), 0
    )
    scores, baseline = topics.evaluate(planted[1]), one_topic.evaluate(planted[1])
    assert scores["perplexity"] < 0.7 * baseline["perplexity"]
    assert scores["coherence"] > baseline["coherence"]


def test_the_scored_words_do_not_help_to_predict_themselves(topics):
    """If they did, their probabilities would add up to more than one."""
    model = topics.languages["en"]
    size = len(model.stems)
    pairs = np.column_stack([np.zeros(size), np.arange(size)]).astype(np.int32)
    corpus = Corpus(pairs.ravel(), np.full(size, 2, np.int32), size)
    assert np.exp(completion(model, corpus)).sum() == pytest.approx(1, abs=1e-4)


def test_coherence_on_a_hand_worked_example(topics):
    model = replace(topics.languages["en"], word_topic=np.array([[0.5], [0.3], [0.2]]))
    corpus = Corpus(np.array([0, 1, 1, 0, 2, 2], np.int32), np.array([3, 1, 1, 1], np.int32), 3)
    # Words 0 and 1: log(¼ / (½·¼)) / −log ¼ = ½. Word 2 never meets either.
    assert coherence(model, corpus) == pytest.approx((0.5 - 1 - 1) / 3)


def test_a_second_fit_saves_the_same_bytes_and_loads_to_the_same_scores(
    name, topics, planted, embeddings, settings, tmp_path
):
    topics.save(tmp_path / "first")
    Topics.fit(name, planted[0], embeddings, settings, seed=0).save(tmp_path / "second")
    for file in (tmp_path / "first").iterdir():
        assert file.read_bytes() == (tmp_path / "second" / file.name).read_bytes()
    assert Topics.load(tmp_path / "first").evaluate(planted[1]) == topics.evaluate(planted[1])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("texts", [[], ["the"], ["tea"], ["tea tea tea"], ["tea , jam"] * 12])
def test_a_tiny_corpus_is_scored_if_it_repeats_a_word(name, texts, tokens_of, settings):
    tokens = tokens_of(texts)
    embeddings = Embeddings.fit(tokens, EmbedSettings(dimensions=4, epochs=1), seed=0)
    topics = Topics.fit(name, tokens, embeddings, settings, seed=0)
    repeats = " ".join(texts).count("tea") > 2
    assert len(topics.describe()) == 4 * repeats
    assert np.isfinite(list(topics.evaluate(tokens).values())).sum() == 2 * repeats


def test_each_language_has_its_own_topics(name, tokens_of, settings):
    tokens = pl.concat([tokens_of(["茶 茶 茶"], "zh"), tokens_of(["tea tea tea"], first=1)])
    embeddings = Embeddings.fit(tokens, EmbedSettings(dimensions=4, epochs=1), seed=0)
    topics = Topics.fit(name, tokens, embeddings, settings, seed=0)
    words = {language: m.stems["word"].to_list() for language, m in topics.languages.items()}
    assert words == {"en": ["tea"], "zh": ["茶"]}
    assert topics.evaluate(tokens_of(["شاي شاي"], "ar")) == {}


def test_a_rare_word_follows_its_concept_and_a_frequent_one_keeps_its_topics():
    counts = np.array([[900, 0], [0, 3], [10, 890], [0, 3]], np.float32)
    shared = share_topics(counts, concepts=np.array([0, 0, 1, 1]))
    assert shared.argmax(axis=1).tolist() == [0, 0, 1, 1]
    assert shared.sum(axis=1) == pytest.approx(counts.sum(axis=1))
    assert shared[[0, 2]] == pytest.approx(counts[[0, 2]], abs=10)


def test_a_reviews_neighbours_tilt_its_prior_to_their_topic(
    planted, embeddings, settings, tokens_of
):
    model = Topics.fit("semantic_lda", planted[0], embeddings, settings, seed=0).languages["en"]
    corpus = model.vocabulary.encode(tokens_of(["food0", "room0", "staff0", "price0"]))
    expected = model.word_topic[corpus.words].argmax(axis=1)
    assert model.priors(corpus).argmax(axis=1).tolist() == expected.tolist()


def test_a_reviews_neighbours_are_other_reviews_on_its_theme(topics, planted, embeddings):
    model = topics.languages["en"]
    corpus = model.vocabulary.encode(planted[0])
    index = ReviewIndex.fit(corpus, meanings(model.stems["stem"], embeddings.languages["en"]))
    neighbours = index.neighbours(corpus, training=True)
    assert not neighbours.toarray()[index.anchors].diagonal().any()
    own = model.proportions(corpus)
    assert np.mean((neighbours @ own[index.anchors]).argmax(axis=1) == own.argmax(axis=1)) > 0.8


def test_a_given_alpha_is_kept(name, planted, embeddings, settings):
    papers = settings.model_copy(update={"count": 100, "alpha": 50 / 100, "sweeps": 7})
    model = Topics.fit(name, planted[0], embeddings, papers, seed=0).languages["en"]
    assert model.alpha.tolist() == [0.5] * 100


def test_an_unknown_model_is_refused_with_the_nearest_name(defaults):
    with pytest.raises(ValidationError, match="Did you mean semantic_lda"):
        TopicSettings(**defaults["topics"] | {"models": ["semantic"]})
