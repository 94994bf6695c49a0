import numpy as np
import polars as pl
import pytest

from aspectra.aspects.clustering import ward
from aspectra.aspects.seeds import PRESETS, preset_seeds
from aspectra.data.sample_words import PHRASEBOOKS
from aspectra.text.tokenizer import LANGUAGES

# Each aspect's terms, the commonest first, and the verbs that go with them.
PLANTED = [
    ("engine motor piston turbo gearbox clutch exhaust valve radiator throttle", "revved idled"),
    (
        "seat cushion armrest headrest upholstery stitching bench leather belt lumbar",
        "reclined sagged",
    ),
    ("radio speaker antenna subwoofer amplifier tuner stereo bass treble woofer", "played hummed"),
    ("tire wheel rim tread axle hubcap spoke rotor caliper sidewall", "rolled skidded"),
    ("price cost bill fee tariff premium deposit invoice tax surcharge", "climbed doubled"),
]


@pytest.fixture(scope="module")
def cars():
    random = np.random.default_rng(0)
    texts = []
    for number in range(1500):
        terms, verbs = (words.split() for words in PLANTED[number % len(PLANTED)])
        first, second = random.choice(terms, 2, p=[0.28] + [0.08] * 9)
        texts.append(f"The {first} is great, the {second} is good, it {random.choice(verbs)}.")
    return texts


def test_discovers_planted_aspects_and_names_them_by_their_commonest_term(fit, cars):
    opinions = fit(cars).mine(*cars).drop_nulls("term")
    for terms, _ in PLANTED:
        mentions = opinions.filter(pl.col("term").is_in(terms.split()))
        assert set(mentions["aspect"]) <= set(terms.split())
        assert set(mentions.filter(term=terms.split()[0])["aspect"]) == {terms.split()[0]}


def test_common_terms_that_lead_a_presets_aspects_stay_apart_however_alike_in_use(fit, cars):
    texts = [text.replace("engine", ("food", "service")[n % 2]) for n, text in enumerate(cars)]
    found = fit(texts).read("The food is good. The service is good.", "aspect")
    assert found == [("food",), ("service",)]


def test_a_users_seeds_spread_to_like_terms_and_leave_the_rest_general(fit, cars):
    taught = fit(cars, seeds={"power": ["engines"], "audio": ["radio"]})
    found = taught.read("The turbo is good. The stereo is bad. The seat is good.", "aspect")
    assert found == [("power",), ("audio",), ("general",)]


def test_a_users_seeds_come_before_the_presets(fit):
    taught = fit(preset="restaurant", seeds={"sweets": ["dessert", "ice cream"]})
    found = taught.read("The dessert is good. The ice cream is good. The soup is good.", "aspect")
    assert found == [("sweets",), ("sweets",), ("food",)]


@pytest.mark.parametrize("language", PHRASEBOOKS)
def test_the_samples_aspects_have_one_name_in_both_languages(sampled, language):
    book = PHRASEBOOKS[language]
    for aspect, (terms, praise, _) in book.aspects.items():
        for term in terms.split("|"):
            words = {"degree": book.strong.split("|")[0], "opinion": praise.split("|")[0]}
            text = book.explicit.split("|")[0].format(term=term, **words)
            assert sampled.read(text, "term", "aspect") == [(term, aspect)]


@pytest.mark.parametrize(
    ("text", "aspect"),
    [
        ("It was very watery.", "drinks"),
        ("It was fairly shabby.", "ambience"),
        ("真的很敷衍。", "service"),
        ("It was wonderful.", "general"),
    ],
)
def test_an_implicit_opinion_takes_the_aspect_that_it_usually_goes_with(sampled, text, aspect):
    assert sampled.read(text, "term", "aspect") == [(None, aspect)]


def test_a_price_word_overrules_its_term(untaught):
    found = untaught.read("The wine is good but expensive.", "term", "aspect")
    assert found == [("wine", "drinks"), ("wine", "price")]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_has_the_same_aspects_in_every_language(preset):
    names = {frozenset(preset_seeds(preset, language)["aspect"]) for language in LANGUAGES}
    assert len(names) == 1


def test_unweighted_clustering_is_scipys():
    from scipy.cluster.hierarchy import fcluster, linkage

    points = np.random.default_rng(0).normal(size=(40, 3))
    ours, theirs = ward(points, np.ones(40), 6), fcluster(linkage(points, "ward"), 6, "maxclust")
    assert np.array_equal(ours[:, None] == ours, theirs[:, None] == theirs)


def test_heavy_points_stay_apart():
    points = np.array([[0.0], [1.0], [3.0]])
    assert ward(points, np.array([1.0, 1.0, 1.0]), 2).tolist() == [0, 0, 2]
    assert ward(points, np.array([50.0, 50.0, 1.0]), 2).tolist() == [0, 1, 1]
