"""Learns opinion words and terms from each other, starting at degree adverbs (Liu et al., 2013)."""

from dataclasses import replace

import numpy as np
import polars as pl

from aspectra.aspects.pairs import Rules
from aspectra.aspects.phrases import graded
from aspectra.aspects.space import Space
from aspectra.text.tokenizer import LANGUAGES
from aspectra.text.tokens import tagged

MIN_EVIDENCE, MIN_SHARE = 2, 0.15
NEIGHBOURS = 10
BORROWED = 10  # mentions that the neighbours' rate counts for


def learn(
    language: str, tokens: pl.DataFrame, space: Space, phrases: pl.DataFrame, seeds: pl.DataFrame
) -> Rules:
    syntax = LANGUAGES[language].syntax
    opinions = (
        tokens.with_columns(evidence=graded(syntax))
        .filter(tagged(*syntax.gradable))
        .group_by("stem")
        .agg(pl.sum("evidence"), pl.len())
        .filter(pl.col("evidence") >= MIN_EVIDENCE, pl.col("evidence") >= MIN_SHARE * pl.col("len"))
        .select("stem")
        .sort("stem")
    )
    compounds = phrases.select(stems=pl.concat_str("first", "second", separator=" "))
    unknown = pl.DataFrame(schema={"head": pl.String, "termhood": pl.Float64})
    rules = Rules(language, opinions, compounds, unknown)
    terms = _terms(rules.candidates(rules.roles(tokens)), space)
    named = seeds.filter(kind="term").select(head="stem", termhood=1.0)
    return replace(rules, terms=pl.concat([named, terms.join(named, "head", "anti")]).sort("head"))


def _terms(candidates: pl.DataFrame, space: Space) -> pl.DataFrame:
    heads = (
        candidates.drop_nulls("head")
        .group_by("head")
        .agg(pl.len(), judged=((pl.col("strength") == 1) & (pl.col("prior") != 0)).sum())
        .sort("head")
    )
    count, judged = heads["len"].to_numpy(), heads["judged"].to_numpy()
    usual = (judged.sum() + 1) / (count.sum() + 1)
    common = heads.filter(pl.col("len") >= BORROWED)
    rates = (common["judged"] / common["len"]).to_numpy()[:, None]
    borrowed, nearness = space.borrow(heads["head"], common["head"], rates, NEIGHBOURS)
    expected = np.where(nearness > 0, borrowed[:, 0], usual / 2)
    rate = (judged + BORROWED * expected) / (count + BORROWED)
    return heads.select("head", termhood=rate / (rate + usual))
