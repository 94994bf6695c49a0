import shutil

import pytest
from polars.testing import assert_frame_equal

from aspectra.errors import InputError
from aspectra.sentiment.classifier import Classifier

REASON = "the deep extra is not installed"
torch = pytest.importorskip("torch", reason=REASON)
transformers = pytest.importorskip("transformers", reason=REASON)

WORDS = "the and are is not . , soup bread waiter table music garden zorp blick gluf snarb"


def save_tiny_bert(folder, seed):
    """Random weights: they say which words are there, and no more."""
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS.split()]
    folder.mkdir(exist_ok=True)
    (folder / "vocab.txt").write_text("\n".join(words))
    sizes = {"hidden_size": 64, "intermediate_size": 64, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=len(words), num_hidden_layers=2, **sizes)
    torch.manual_seed(seed)
    transformers.BertModel(config).save_pretrained(folder)
    return {"model": str(folder)}


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return save_tiny_bert(tmp_path_factory.mktemp("bert"), seed=0)


@pytest.fixture(scope="module")
def plain(planted):
    """The planted rule without its negations, which a sum of random vectors cannot express."""
    return [
        (reviews.filter(~reviews["text"].str.contains("not")), tokens)
        for reviews, tokens in planted
    ]


@pytest.mark.parametrize("tuned_layers", [0, 1])
def test_learns_a_planted_rule_and_survives_saving(
    fit, accuracy, plain, tiny, tuned_layers, tmp_path
):
    train, unseen = plain
    model = fit("encoder", train, encoder=tiny | {"tuned_layers": tuned_layers, "epochs": 6})
    assert accuracy(model, unseen) > 0.95
    assert any("layer.1." in name for name in model.tuned) == bool(tuned_layers)
    assert not any("layer.0." in name for name in model.tuned)
    model.save(tmp_path)
    assert_frame_equal(Classifier.load(tmp_path).classify(*unseen), model.classify(*unseen))


def test_learns_sentiment_towards_a_target(fit, accuracy, planted_targets, tiny):
    train, unseen = planted_targets
    assert accuracy(fit("encoder", train, encoder=tiny), unseen) > 0.9


def test_a_review_longer_than_the_model_can_take_is_read_to_its_end(corpus, fit, plain, tiny):
    texts = ["The soup and the bread. " * 100 + f"{word} " * 50 for word in ("zorp", "gluf")]
    liked, disliked = fit("encoder", plain[0], encoder=tiny).scores(*corpus(texts))[:, 1]
    assert liked > disliked + 0.01


@pytest.mark.parametrize("tuned_layers", [0, 1])
@pytest.mark.parametrize("texts", [[], [None], ["good soup"]])
def test_answers_for_every_row_of_a_tiny_table(corpus, fit, tiny, tuned_layers, texts):
    data = corpus(texts)
    found = fit("encoder", data, encoder=tiny | {"tuned_layers": tuned_layers}).classify(*data)
    assert found["confidence"].is_between(1 / 3, 1).to_list() == [True] * len(texts)


def test_an_ensemble_joins_every_kind_of_member(fit, accuracy, planted, tiny, tmp_path):
    members = {"members": ["hybrid", "encoder", "cnn"]}
    fit("ensemble", planted[0], encoder=tiny, ensemble=members, network={"epochs": 2}).save(
        tmp_path
    )
    assert accuracy(Classifier.load(tmp_path), planted[1]) == 1


def test_a_folder_that_changed_or_emptied_is_refused(fit, plain, tmp_path):
    folder = tmp_path / "bert"
    fit("encoder", plain[0], encoder=save_tiny_bert(folder, seed=0)).save(tmp_path / "model")
    save_tiny_bert(folder, seed=1)
    with pytest.raises(InputError, match="not the one that this model was trained with"):
        Classifier.load(tmp_path / "model").classify(*plain[1])
    shutil.rmtree(folder)
    with pytest.raises(InputError, match="could not be loaded"):
        Classifier.load(tmp_path / "model").classify(*plain[1])
