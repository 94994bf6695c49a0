import pytest
from polars.testing import assert_frame_equal

from aspectra.errors import InputError
from aspectra.sentiment.classifier import Classifier
from aspectra.sentiment.deep import extra
from aspectra.sentiment.deep.neural import NAMES

torch = pytest.importorskip("torch", reason="the deep extra is not installed")

BRIEFLY = {"epochs": 1}


def test_every_network_has_a_name():
    from aspectra.sentiment.deep.networks.table import NETWORKS

    assert set(NETWORKS) == set(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_learns_a_planted_rule_and_survives_saving(corpus, fit, accuracy, planted, name, tmp_path):
    train, unseen = planted
    model = fit(name, train, network={"epochs": 4})
    assert accuracy(model, unseen) > 0.95
    model.save(tmp_path)
    assert_frame_equal(Classifier.load(tmp_path).classify(*unseen), model.classify(*unseen))

    # Neither padding nor the other rows of a batch change an answer.
    text = unseen[0]["text"][0]
    among_others = model.classify(*corpus([text, None, "The soup is hot. " * 20]))
    assert_frame_equal(among_others[0], model.classify(*corpus([text])), abs_tol=1e-5)


@pytest.mark.parametrize("name", ["hierarchical_lstm", "aspect_cnn", "attention_lstm"])
def test_learns_sentiment_towards_a_target(fit, accuracy, planted_targets, name):
    train, unseen = planted_targets
    assert accuracy(fit(name, train, network={"epochs": 5}), unseen) > 0.95


def test_negation_carries_over_to_other_languages(
    corpus, fit, accuracy, negated_in_english, negations
):
    texts, labels = zip(*negations, strict=True)
    model = fit("cnn", negated_in_english, network={"epochs": 2})
    assert accuracy(model, corpus(texts, label=labels)) == 1


@pytest.mark.parametrize("name", ["dbn", "rntn", "hierarchical_lstm"])
@pytest.mark.parametrize("texts", [[], [None], ["good soup"], ["good", "bad soup"]])
def test_answers_for_every_row_of_a_tiny_table(corpus, fit, name, texts):
    data = corpus(texts)
    found = fit(name, data, network=BRIEFLY).classify(*data)
    assert found["confidence"].is_between(1 / 3, 1).to_list() == [True] * len(texts)


def test_vectors_are_cbow_or_skip_gram_and_fixed_or_trained(fit, planted):
    trained = fit("lstm", planted[0], network=BRIEFLY)
    fixed = fit("lstm", planted[0], network=BRIEFLY | {"vectors": "cbow", "train_vectors": False})
    assert (trained.vectors != fixed.vectors).any()
    assert (trained.weights["words.vectors"] != trained.vectors).any()
    assert "words.vectors" not in fixed.weights


def test_the_number_of_threads_changes_nothing(fit, planted):
    before, found = torch.get_num_threads(), []
    for threads in (3, before):
        torch.set_num_threads(threads)
        found.append(fit("cnn", planted[0], network=BRIEFLY).classify(*planted[1]))
    assert_frame_equal(*found, check_exact=True)


def test_training_stops_when_the_held_out_rows_no_longer_gain(corpus, fit, planted, monkeypatch):
    from aspectra.sentiment.deep import training

    errors = iter([3, 1, 2, 2, 2, 0])
    monkeypatch.setattr(training, "_calibrated_error", lambda *_: next(errors))
    stopped = fit("lstm", planted[0]).classify(*planted[1])
    assert list(errors) == [0]
    errors = iter([3, 1])
    assert_frame_equal(
        stopped, fit("lstm", planted[0], network={"epochs": 2}).classify(*planted[1])
    )


def test_loading_a_network_without_the_extra_says_how_to_get_it(corpus, fit, tmp_path, monkeypatch):
    fit("cnn", corpus([]), network=BRIEFLY).save(tmp_path)
    monkeypatch.setattr(extra, "find_spec", lambda name: None)
    with pytest.raises(InputError, match="Install the deep extra"):
        Classifier.load(tmp_path)
