import pytest

TEXTS = ["The battery life is very long.", "The wait is very long."] * 10
SIGNED = [1.0, -1.0] * 10


@pytest.fixture(scope="module")
def rated(fit):
    return fit(TEXTS, SIGNED)


def test_ratings_teach_a_polarity_that_depends_on_the_term(rated):
    found = rated.read("The battery life is long. The wait is long.", "term", "polarity")
    assert found == [("battery life", "positive"), ("wait", "negative")]


def test_with_no_ratings_a_word_takes_after_its_company(fit):
    taught = fit(["The rice was mushy and awful.", "The rice was fluffy and great."] * 20)
    found = taught.read("The rice was mushy. The rice was fluffy.", "polarity")
    assert found == [("negative",), ("positive",)]


def test_degree_and_negation_order_the_scores(untaught):
    ways = ["very bad", "bad", "not very good", "okay", "fairly good", "good", "very good"]
    found = untaught.mine(*(f"The soup is {way}." for way in ways))
    assert found["score"].is_sorted()
    assert found["score"].n_unique() == len(ways)
    assert found["polarity"].to_list() == ["negative"] * 3 + ["neutral"] + ["positive"] * 3


def test_out_of_fold_a_reviews_own_rating_shapes_none_of_its_opinions(fit, rated):
    changed = fit(TEXTS, [-1.0, *SIGNED[1:]])
    before, after = (model.mine(*TEXTS, out_of_fold=True) for model in (rated, changed))
    assert before.filter(review=0).equals(after.filter(review=0))
    assert not before.filter(review=2).equals(after.filter(review=2))
    assert not rated.mine(TEXTS[0]).equals(changed.mine(TEXTS[0]))
