"""Sentences and clauses, and how far negators and degree words reach within them."""

import polars as pl

from aspectra.text.syntax import Syntax
from aspectra.text.tokens import CONTENT_TAGS, changes, nearby, tagged

SENTENCE_END = r"^[.!?…؟。\n]+$|^<br"
CLAUSE_END = r"^[,;:()\[\]،؛—–~ ]$|^--+$"
DISJUNCTIONS = ["or", "或", "او"]
EXCESS = -0.5
NEGATED_DEGREE = 0.7  # "not very good" is milder than "not good"


def number_clauses(words: pl.LazyFrame) -> pl.LazyFrame:
    """Add `sentence` and `clause`. Punctuation stays with the words before it."""
    mark = tagged("punctuation")

    def after(pattern: str) -> pl.Expr:
        seen = pl.when(mark).then("word").str.contains(pattern).fill_null(False).cum_sum()
        at_last_word = pl.when(~mark | changes("review")).then(seen).forward_fill().shift()
        return ~mark & (seen > at_last_word)

    def count(opens: str) -> pl.Expr:
        total = pl.col(opens).fill_null(False).cum_sum()
        return total - pl.when(changes("review")).then(total).forward_fill()

    connective = tagged("contrast", "subordinator", "condition")
    return (
        words.with_columns(sentence=after(SENTENCE_END))
        .with_columns(clause=pl.col("sentence") | after(CLAUSE_END) | connective)
        .with_columns(sentence=count("sentence"), clause=count("clause"))
    )


def prior(syntax: Syntax) -> pl.Expr:
    """A content word's listed polarity. With none, excess is a fault: "too sweet"."""
    excessive = nearby(pl.col("word").is_in(syntax.excess), -1) & tagged(*syntax.gradable)
    unlisted = pl.when(excessive).then(EXCESS).otherwise(0)
    return pl.when(tagged(*CONTENT_TAGS) & (pl.col("value") != 0)).then("value").otherwise(unlisted)


def weight(syntax: Syntax) -> pl.Expr:
    """Each token's degree, made negative where a negator reaches it. Needs `value` and `prior`."""
    side = 1 if syntax.head_first else -1
    near, far = tagged("degree", at=side), tagged("degree", at=2 * side)
    degree = pl.when(near).then(pl.col("value").shift(-side)).otherwise(1.0)
    degree *= pl.when(near & far).then(pl.col("value").shift(-2 * side)).otherwise(1.0)

    # A negator is spent on one opinion word ("not cheap and good"), unless "or" passes it on.
    passes_on = pl.col("word").is_in(DISJUNCTIONS)
    spent = nearby((pl.col("prior") != 0) | tagged("noun", "adjective"), -1) | tagged("conjunction")
    closes = changes("review", "clause") | (spent & ~passes_on)
    position = pl.int_range(pl.len())
    negator = pl.when(tagged("negator")).then(position).when(closes).then(-1).forward_fill()
    negated = (negator >= 0) & (position - negator).is_between(1, syntax.negation_reach)
    negative = pl.when(degree > 1).then(-NEGATED_DEGREE).otherwise(-degree)
    return pl.when(negated).then(negative).otherwise(degree)
