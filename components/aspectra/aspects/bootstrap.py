"""Learns opinion words and terms from each other, starting at degree adverbs (Liu et al., 2013)."""

from dataclasses import replace

import numpy as np
import polars as pl

from aspectra.aspects.opinions import GENERAL
from aspectra.aspects.pairs import HAS_TERM, TERMS, Rules
from aspectra.aspects.roles import IS_OPINION, WORDS, graded
from aspectra.aspects.space import Space
from aspectra.text.embedding import Embedding
from aspectra.text.syntax import Syntax
from aspectra.text.tokens import changes, nearby, tagged

MAX_ROUNDS = 3
MIN_EVIDENCE, MIN_SHARE = 2, 0.15  # how often an opinion word stands where opinions do
MIN_MODIFIER_COUNT = 5
NEIGHBOURS = 10
BORROWED = 10  # mentions that the neighbours' rate counts for
KNOWN_TERMHOOD, SEED_TERMHOOD = 0.55, 0.6


def learn(language: str, tokens: pl.DataFrame, embedding: Embedding, seeds: pl.DataFrame) -> Rules:
    """Opinion words find terms, and terms find more opinion words, until neither changes."""
    space, seeds = Space.centred(embedding), seeds.filter(kind="term")
    neighbours = tokens.select(first=pl.col("stem").shift(), second="stem")
    seeded = neighbours.filter(pl.concat_str("first", "second").is_in(seeds["stem"].implode()))
    compounds = pl.concat([embedding.phrases, seeded.unique(maintain_order=True)])
    rules = Rules(language, compounds, WORDS.to_frame(), TERMS.to_frame())
    wholes = seeds.filter(aspect=GENERAL).select("stem", kind=pl.lit("whole"))
    marked = rules.roles(tokens)
    for _ in range(MAX_ROUNDS):
        terms = _terms(rules.candidates(marked), space, seeds["stem"])
        known = terms.filter(pl.col("termhood") >= KNOWN_TERMHOOD)
        known = known.select(stem="head", kind=pl.lit("term"))
        words = pl.concat([_adjectives(marked, rules.syntax, known["stem"]), known, wholes])
        stable = words.equals(rules.words)
        rules = replace(rules, words=words, terms=terms)
        if stable:
            break
        marked = rules.roles(tokens)
    return rules


def _adjectives(tokens: pl.DataFrame, syntax: Syntax, terms: pl.Series) -> pl.DataFrame:
    """Opinion words, and as modifiers the common adjectives that are not.

    An opinion word follows a degree adverb. It is half as telling if it ends a clause after a
    known term, or after an opinion and "and".
    """
    term, adjective = pl.col("stem").is_in(terms.implode()), tagged("adjective")
    follows = (
        tagged("copula", at=-1) & nearby(term, -2)
        | nearby(term, -1) & ~pl.col("joined")
        | tagged("conjunction", at=-1) & nearby(IS_OPINION & adjective, -2)
    )
    closes = tagged("conjunction", "punctuation", at=1) | changes("review", "clause").shift(-1)
    plain = graded(syntax) | adjective & tagged("copula", at=-1) & ~tagged("noun", at=1)
    evidence = pl.when(plain).then(1).when(follows & closes & ~term).then(0.5).otherwise(0)
    enough = pl.col("evidence") >= pl.max_horizontal(MIN_EVIDENCE, MIN_SHARE * pl.col("len"))
    kind = (
        pl.when(enough & ~term)
        .then(pl.lit("opinion"))
        .when(pl.col("adjectives") >= MIN_MODIFIER_COUNT)
        .then(pl.lit("modifier"))
    )
    return (
        tokens.with_columns(evidence=evidence)
        .filter(tagged(*syntax.gradable))
        .group_by("stem")
        .agg(pl.sum("evidence"), pl.len(), adjectives=adjective.sum())
        .select("stem", kind=kind)
        .drop_nulls()
        .sort("stem")
    )


def _terms(candidates: pl.DataFrame, space: Space, seeds: pl.Series) -> pl.DataFrame:
    """Termhood: how often a noun is plainly judged, where 0.5 is as often as nouns are.

    A rare noun borrows the rate of those with the nearest vectors.
    """
    plain = (pl.col("strength") == 1) & (pl.col("prior") != 0)  # the food was good
    heads = (
        candidates.filter(HAS_TERM)
        .group_by("review", "term_start")
        .agg(pl.first("head"), judged=plain.any())
        .group_by("head")
        .agg(pl.len(), pl.sum("judged"))
        .sort("head")
    )
    count, judged = heads["len"].to_numpy(), heads["judged"].to_numpy()
    usual = (judged.sum() + 1) / (count.sum() + 1)
    common = count >= BORROWED
    rates = (judged / count)[common, None]
    borrowed, nearness = space.borrow(
        heads["head"], heads["head"].filter(common), rates, NEIGHBOURS
    )
    expected = np.where(nearness > 0, borrowed, usual / 2)[:, 0]
    rate = (judged + BORROWED * expected) / (count + BORROWED)
    found = heads.select("head", termhood=rate / (rate + usual))
    sure = seeds.to_frame("head").with_columns(termhood=SEED_TERMHOOD)
    return pl.concat([found, sure]).group_by("head").max().sort("head")
