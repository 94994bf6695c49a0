"""Groups tokens into phrases: candidate terms, opinions, and the words between them."""

import polars as pl

from aspectra.text.syntax import LETTERS, Syntax
from aspectra.text.tokens import changes, nearby, tagged


def graded(syntax: Syntax) -> pl.Expr:
    """Whether a degree adverb modifies the token, which marks it as an opinion word."""
    return tagged("degree", at=1 if syntax.head_first else -1) & tagged(*syntax.gradable)


def roles(
    tokens: pl.DataFrame, syntax: Syntax, opinions: pl.Series, compounds: pl.Series
) -> pl.DataFrame:
    """Add `role` (`term`, `opinion` or else the tag) and `opens`, true where a phrase does.

    `opinions` are the stems learned as opinion words, and `compounds` the pairs of stems, joined
    by a space, that the corpus treats as one.
    """
    stem, role = pl.col("stem"), pl.col("role")
    learned = stem.is_in(opinions.implode()) & tagged(*syntax.gradable)
    attributive = tagged("noun", at=-1 if syntax.head_first else 1)
    opinion = (
        (pl.col("prior") != 0) | graded(syntax) | learned | (tagged("adjective") & ~attributive)
    )
    joined = pl.concat_str(stem.shift(), stem, separator=" ").is_in(compounds.implode())
    tokens = tokens.with_columns(joined=joined.fill_null(False), opinion=opinion)
    joined, opinion = pl.col("joined"), pl.col("opinion")
    term = (
        (tagged("noun", "adjective") & ~opinion)
        | (tagged("generic") & joined & tagged("noun", at=-1))  # battery life
    )
    tokens = tokens.with_columns(
        role=pl.when(term)
        .then(pl.lit("term"))
        .when(opinion)
        .then(pl.lit("opinion"))
        .otherwise("tag")
    )
    if syntax.whole_compounds:
        inner = tagged("genitive") & nearby(role == "term", -1) & nearby(role == "term", 1)
        tokens = tokens.with_columns(role=pl.when(inner).then(pl.lit("term")).otherwise(role))
    continues = (role == "term") & ~changes("review", "clause", "role")
    if syntax.head_first:
        continues &= joined
    return tokens.with_columns(opens=~continues)


def phrases(tokens: pl.DataFrame, syntax: Syntax) -> pl.DataFrame:
    """One row a phrase, from tokens with `role` and `opens`.

    `letter` is its kind, `stem` that of its head, `stems` all of them, and `start` and `end` take
    in an opinion's negator and degree words.
    """
    role = pl.col("role")
    kind = (
        pl.when((role == "opinion") & tagged("verb"))
        .then(pl.lit("opinion verb"))
        .when((role == "opinion") & tagged("noun") & (pl.col("prior") != 0))
        .then(pl.lit("opinion noun"))
        .otherwise(role)
    )
    start, end = _with_modifiers(syntax)
    stem = pl.col("stem")
    return (
        tokens.with_columns(
            letter=kind.replace_strict(LETTERS, default=None),
            phrase=pl.col("opens").cum_sum(),
            start=pl.when(role == "opinion").then(start).otherwise("start"),
            end=pl.when(role == "opinion").then(end).otherwise("end"),
        )
        .drop_nulls("letter")
        .group_by("phrase", maintain_order=True)
        .agg(
            pl.first("review", "sentence", "clause", "letter", "start", "prior", "weight"),
            pl.last("end"),
            stem.first() if syntax.head_first else stem.last(),
            stems=stem,
        )
        .drop("phrase")
    )


def _with_modifiers(syntax: Syntax) -> tuple[pl.Expr, pl.Expr]:
    """The `start` and `end` of each token, widened to its negator and degree words."""
    start, end = pl.col("start"), pl.col("end")
    modifier = tagged("negator") if syntax.head_first else tagged("negator", "degree")
    opens = ~nearby(modifier, -1) | changes("clause")
    run_start = pl.when(opens).then(start).forward_fill()
    negator_start = pl.when(tagged("negator")).then(run_start).forward_fill()
    if syntax.head_first:
        end = pl.when(tagged("degree", at=1)).then(end.shift(-1)).otherwise(end)
    return pl.when(pl.col("weight") < 0).then(negator_start).otherwise(run_start), end
