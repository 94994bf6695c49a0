import pytest

from aspectra.data.scale import Scale
from aspectra.errors import InputError
from aspectra.sentiment.classes import neutral_class, polarities
from aspectra.sentiment.labels import Labeller


def labelled(data):
    labeller = Labeller.fit(data[0], Scale.of(data[0]["rating"]))
    return labeller.source, dict(labeller.labels(*data).iter_rows())


def test_the_label_column_comes_before_ratings(corpus):
    data = corpus(["good", "bad", "fine"], label=["yay", "boo", None], rating=[1, 5, 5])
    assert labelled(data) == ("label", {0: "yay", 1: "boo"})
    assert Labeller.fit(data[0], Scale.of(data[0]["rating"])).classes == ["boo", "yay"]


@pytest.mark.parametrize(
    "ratings", [(2, 3, 4, 1, 5), (4, 6, 7, 1, 10), (-1, 0, 1, -1, 1), (20, 50, 80, 0, 100)]
)
def test_ratings_on_any_scale_give_three_classes(corpus, ratings):
    source, labels = labelled(corpus(["a text"] * 5, rating=ratings))
    assert source == "rating"
    assert list(labels.values()) == ["negative", "neutral", "positive", "negative", "positive"]


def test_a_label_column_of_free_values_is_refused(corpus):
    reviews, _ = corpus(["a text"] * 60, label=[f"order {number}" for number in range(60)])
    with pytest.raises(InputError, match="60 different values"):
        Labeller.fit(reviews, Scale(1, 5))


def test_a_rating_with_no_text_is_no_example(corpus):
    assert labelled(corpus(["a text", None], rating=[5, 1])) == ("rating", {0: "positive"})


def test_text_alone_is_labelled_by_the_dictionary(corpus):
    data = corpus(["The soup is great", "The soup is not great", "The soup came in a bowl"])
    assert labelled(data) == ("lexicon", {0: "positive", 1: "negative", 2: "neutral"})


@pytest.mark.parametrize(
    ("classes", "polarity", "neutral"),
    [
        (["NEG", "Neutral", "very positive"], [-1, 0, 1], 1),
        (["1", "2", "3"], [-1, 0, 1], 1),
        (["0", "1"], [-1, 1], None),
        (["mixed", "negative", "objective"], [0, -1, 0], 2),
        (["好评", "差评"], [1, -1], None),
    ],
)
def test_class_names_give_a_direction(classes, polarity, neutral):
    assert polarities(classes).tolist() == polarity
    assert neutral_class(classes) == neutral


def test_ratings_are_read_on_the_scale_that_is_given(corpus):
    data = corpus(["a text"] * 2, rating=[4, 5])
    labels = Labeller.fit(data[0], Scale(1, 10)).labels(*data)
    assert labels["label"].to_list() == ["negative", "neutral"]
