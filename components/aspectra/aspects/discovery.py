"""Discovers aspects by clustering the corpus's terms, and gives them names."""

import numpy as np
import polars as pl

from aspectra.aspects.clustering import ward
from aspectra.aspects.lookup import Lookup, unit
from aspectra.aspects.opinions import GENERAL, quote
from aspectra.aspects.pairs import HAS_OPINION, HAS_TERM, Rules
from aspectra.aspects.seeds import SEEDS, merge, preset_seeds
from aspectra.aspects.space import Space
from aspectra.text.tokens import tagged
from aspectra.topics.lda import TopicModel
from aspectra.topics.model import Topics

MIN_MENTIONS = 5
MAX_COMMON = 2000
MIN_ALONE = 0.3  # of a head's mentions, for it to be a word of its own
MIN_NOUN = 0.6  # of its uses, for it to be a noun
VAGUE = 0.4  # a term with less termhood is about nothing in particular
MIN_TERMS, MAX_TERMS = 40, 150  # to cluster
COMMONEST = 20  # terms; an aspect whose first seed is among them is evident
MIN_TERMHOOD = 0.47
TERMS_PER_CLUSTER = 7
TOPICAL = 0.5  # the weight of a term's topics, beside that of its vector
MIN_SEED_SHARE = 0.4  # of a cluster's mentions, for it to take a preset's name
NEAR = 0.65  # a term less similar than this to every seed is about something else


def common_terms(
    documents: pl.DataFrame, tokens: pl.DataFrame, pairs: pl.DataFrame, rules: Rules, space: Space
) -> pl.DataFrame:
    """The heads that are most often judged: `stem`, `len`, `termhood`, and the usual written
    `word`, which is null for one that seldom stands alone."""
    alone = pl.col("stems").list.len() == 1
    often = pl.col("len").filter(pl.col("word").is_not_null()).sum() >= MIN_ALONE * pl.sum("len")
    nouns = tokens.group_by("stem").agg(noun=tagged("noun").mean() >= MIN_NOUN).filter("noun")
    words = (
        pairs.filter(HAS_TERM, HAS_OPINION)
        .join(documents, "review")
        .group_by(stem="head", word=pl.when(alone).then(quote("term").str.to_lowercase()))
        .len()
    )
    return (
        words.sort("len", "word", descending=True)
        .group_by("stem")
        .agg(pl.when(often).then(pl.col("word").drop_nulls().first()), pl.sum("len"))
        .join(nouns, "stem", "semi")
        .join(rules.terms, left_on="stem", right_on="head")
        .filter(pl.col("len") >= MIN_MENTIONS, pl.col("stem").is_in(space.stems.implode()))
        .sort("len", "stem", descending=True)
        .head(MAX_COMMON)
    )


def discover(
    terms: dict[str, pl.DataFrame], spaces: dict[str, Space], topics: Topics, nearest: str
) -> dict[str, pl.DataFrame]:
    """Each language's seeds. A name from the nearest preset brings its seeds in every language.

    If no language has terms enough, the whole preset is used.
    """
    presets = {code: preset_seeds(nearest, code) for code in terms}
    found = {
        code: _clustered(terms[code], spaces[code], topics.languages.get(code), preset)
        for code, preset in presets.items()
    }
    names = pl.concat(found.values())["aspect"]
    if names.is_empty():
        return presets
    matched = pl.col("aspect").is_in([GENERAL, *names])
    return {code: merge(found[code], preset.filter(matched)) for code, preset in presets.items()}


def _clustered(
    terms: pl.DataFrame,
    space: Space,
    topics: TopicModel | None,
    preset: pl.DataFrame,
) -> pl.DataFrame:
    """Seeds for one language's aspects, or none if it has too few terms to cluster."""
    terms = terms.drop_nulls("word").filter(pl.col("termhood") >= MIN_TERMHOOD).head(MAX_TERMS)
    if len(terms) < MIN_TERMS or not topics:
        return SEEDS.to_frame()
    joint = topics.word_topic.astype(np.float64) * topics.prevalence
    themes = Lookup.of(topics.stems["stem"], unit(np.sqrt(joint)))
    points = np.hstack([space[terms["stem"]], TOPICAL * themes[terms["stem"]]])
    mentions = terms["len"].cast(pl.Float64).to_numpy()
    clusters = terms.with_columns(
        cluster=ward(points, np.sqrt(mentions), len(terms) // TERMS_PER_CLUSTER)
    )
    seeds = preset.filter(kind="term").with_columns(leads=pl.col("aspect").is_first_distinct())
    evident = _evident(terms, seeds)
    found = (
        cluster.select(
            aspect=pl.lit(_name(cluster, seeds, evident), pl.String),
            stem="stem",
            kind=pl.lit("term"),
        )
        for cluster in clusters.partition_by("cluster")
    )
    return merge(evident, *found).drop_nulls()


def _evident(terms: pl.DataFrame, seeds: pl.DataFrame) -> pl.DataFrame:
    """The seeds of those of the preset's aspects whose first seed is among the commonest terms.

    They overrule the clusters, since a small corpus gives "food" and "service" like vectors.
    """
    aspects = seeds.filter("leads").join(terms.head(COMMONEST), "stem", "semi")
    return seeds.join(aspects, "aspect", "semi", maintain_order="left").drop("leads")


def remainder(terms: pl.DataFrame, space: Space, seeds: pl.DataFrame) -> pl.DataFrame:
    """The common terms that are like none of `seeds`, as seeds of the general aspect."""
    _, nearness = space.borrow(terms["stem"], seeds["stem"], np.zeros((len(seeds), 1)), 1)
    others = terms.filter((terms["termhood"].to_numpy() < VAGUE) | (nearness[:, 0] < NEAR))
    return others.select(aspect=pl.lit(GENERAL), stem="stem", kind=pl.lit("term"))


def _name(cluster: pl.DataFrame, seeds: pl.DataFrame, taken: pl.DataFrame) -> str | None:
    """The preset's aspect whose seeds make up enough of the cluster, or else its commonest term
    that is not `taken`.

    One seed alone is enough only if it is the aspect's first: "sound" is not all of performance.
    """
    matches = (
        cluster.join(seeds, "stem")
        .group_by("aspect")
        .agg(
            share=pl.sum("len") / cluster["len"].sum(), firm=pl.col("leads").any() | (pl.len() > 1)
        )
        .filter("firm", pl.col("share") >= MIN_SEED_SHARE)
        .sort("share", "aspect")
    )
    free = cluster.join(taken, "stem", "anti", maintain_order="left")["word"]
    return next(iter([*matches["aspect"].reverse(), *free]), None)
