"""Groups tokens into phrases: candidate terms, opinions, and the words between them."""

import polars as pl

from aspectra.aspects.roles import IS_OPINION, ROLE, ROLES
from aspectra.text.syntax import LETTERS, Syntax
from aspectra.text.tokens import changes, nearby, tagged


def phrases(tokens: pl.DataFrame, syntax: Syntax) -> pl.DataFrame:
    """One row a phrase, from tokens with `role` and `opens`.

    `letter` is its kind, as a byte. `stem` is that of its head, and `stems` all of them. An
    opinion's `start` and `end` take in its negator and degree words.
    """
    codes = {kind: ord(letter) for kind, letter in LETTERS.items()}
    letter = (
        pl.when(IS_OPINION & tagged("verb"))
        .then(codes["opinion verb"])
        .when(IS_OPINION & tagged("noun") & (pl.col("prior") != 0))
        .then(codes["opinion noun"])
        .otherwise(pl.lit(pl.Series(map(codes.get, ROLES.categories))).gather(ROLE.to_physical()))
    )
    start, end = _with_modifiers(syntax)
    stem = pl.col("stem")
    return (
        tokens.select(
            *("review", "sentence", "clause", "stem", "prior", "weight"),
            letter=letter.cast(pl.UInt8),
            phrase=pl.col("opens").cum_sum(),
            start=pl.when(IS_OPINION).then(start).otherwise("start"),
            end=pl.when(IS_OPINION).then(end).otherwise("end"),
        )
        .drop_nulls("letter")
        .group_by("phrase", maintain_order=True)
        .agg(
            pl.first("review", "sentence", "clause", "letter", "start", "weight"),
            pl.last("end"),
            pl.sum("prior").clip(-1, 1),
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
