"""Corrects the rules' terms, from sentences that a user has annotated."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from aspectra.aspects import chain
from aspectra.aspects.lookup import Lookup, Matrix, Rows, positions
from aspectra.aspects.pairs import HAS_OPINION, HAS_TERM, Rules, prune
from aspectra.aspects.roles import IS_TERM, ROLE, ROLES
from aspectra.storage import Stored
from aspectra.text.tokens import changes

OUTSIDE, FIRST, LATER = LABELS = range(3)  # where a token stands in a term
TRUST = 2.0  # the head start of the rules' answer, which a few annotations cannot undo
MIN_INSIDE = 0.4  # F1 is best a little below even odds


@dataclass(frozen=True)
class Tagger(Stored):
    weights: dict[str, Lookup]  # for each feature, its values × LABELS
    moves: Matrix

    @classmethod
    def fit(cls, tokens: pl.DataFrame, terms: pl.DataFrame, rules: Rules) -> Self:
        """`terms` has `review`, `term_start` and `term_end`."""
        from scipy.sparse import csr_array, hstack

        table = _features(rules.roles(tokens), rules)
        keys = {column.name: column.unique().sort() for column in table}
        rows, ones = np.arange(len(table)), np.ones(len(table))
        blocks = [csr_array((ones, (rows, positions(table[name], keys[name])))) for name in keys]
        weights, moves = chain.train(
            hstack(blocks, "csr"), _head_start(table), _labels(tokens, terms), _sentences(tokens)
        )
        parts = np.split(weights, np.cumsum([len(values) for values in keys.values()])[:-1])
        return cls(
            {n: Lookup.of(keys[n], part) for n, part in zip(keys, parts, strict=True)}, moves
        )

    def retag(self, tokens: pl.DataFrame, rules: Rules) -> pl.DataFrame:
        """Tokens with roles, where the terms are now the tagger's."""
        table = _features(tokens, rules)
        scores = sum((self.weights[c.name][c] for c in table), _head_start(table))
        likely, _, _ = chain.marginals(scores, self.moves, _sentences(tokens))
        inside = pl.lit(pl.Series(1 - likely[:, OUTSIDE] >= MIN_INSIDE))
        first = pl.lit(pl.Series(likely[:, FIRST] > likely[:, LATER]))
        role = (
            pl.when(inside).then(pl.lit("term", ROLES)).when(IS_TERM).then(pl.lit("generic", ROLES))
        )
        return tokens.with_columns(role=role.otherwise(ROLE)).with_columns(
            opens=pl.when(IS_TERM).then(first).otherwise("opens")
            | changes("review", "sentence", "role")
        )


def _features(tokens: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """One column of strings a feature: the token, its neighbours, and what the rules think."""
    candidates = rules.candidates(tokens)
    verdict = pl.format(
        "{} {} {}", (5 * pl.col("strength")).round(), (5 * pl.col("termhood")).round(), HAS_OPINION
    )
    links = candidates.filter(HAS_TERM).select("review", start="term_start", link=verdict)
    table = (
        tokens.join(
            links.unique(["review", "start"], keep="first"),
            ["review", "start"],
            "left",
            maintain_order="left",
        )
        .join(rules.terms, left_on="stem", right_on="head", how="left", maintain_order="left")
        .with_columns(
            pl.when(IS_TERM).then(pl.col("link").forward_fill()),
            rule=_labels(tokens, prune(candidates).filter(HAS_TERM)),
            termhood=(10 * pl.col("termhood")).round(),
            sentence=_sentences(tokens),
        )
    )

    def at(name: str, offset: int) -> pl.Expr:
        near = pl.col("sentence").shift(-offset) == pl.col("sentence")
        return pl.when(near).then(pl.col(name).shift(-offset)).cast(pl.String).fill_null("")

    def both(*parts: pl.Expr) -> pl.Expr:
        return pl.concat_str(parts, separator=" ")

    names = ("word", "role", "rule", "termhood")
    word, role = pl.col("word"), at("role", 0)
    return table.select(
        *(at(name, offset).alias(f"{name}{offset}") for name in names for offset in range(-2, 3)),
        stem="stem",
        tag=at("tag", 0),
        prefix=word.str.head(1 if rules.syntax.unspaced else 3),
        suffix=word.str.tail(1 if rules.syntax.unspaced else 3),
        link=both(at("link", 0), pl.col("opens")),
        rule_stem=both(pl.col("rule"), pl.col("stem")),
        words_before=both(at("stem", -1), pl.col("stem")),
        words_after=both(pl.col("stem"), at("stem", 1)),
        roles=both(at("role", -1), role, at("role", 1), pl.col("opens")),
        roles_after=both(role, at("role", 1), at("role", 2)),
        rules=both(at("rule", -1), pl.col("rule"), at("rule", 1), at("tag", 0)),
    )


def _head_start(features: pl.DataFrame) -> Matrix:
    labels: Rows = features["rule0"].cast(pl.Int64).to_numpy()
    return TRUST * np.eye(len(LABELS))[labels]


def _labels(tokens: pl.DataFrame, terms: pl.DataFrame) -> Rows:
    """Each token's label. A term that starts or ends within a token is left out."""
    rows = tokens.select("review", term_start="start", term_end="end", row=pl.int_range(pl.len()))
    spans = (
        terms.select("review", "term_start", "term_end")
        .join(rows.drop("term_end"), ["review", "term_start"])
        .join(rows.drop("term_start"), ["review", "term_end"], suffix="_last")
    )
    later = spans.select(pl.int_ranges(pl.col("row") + 1, pl.col("row_last") + 1).explode())
    labels = np.full(len(tokens), OUTSIDE)
    labels[spans["row"].to_numpy()] = FIRST
    labels[later.to_series().drop_nulls().to_numpy()] = LATER
    return labels


def _sentences(tokens: pl.DataFrame) -> Rows:
    return (
        tokens.select(changes("review", "sentence").cum_sum().cast(pl.Int64)).to_series().to_numpy()
    )
