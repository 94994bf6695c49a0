"""What a review must be. The pipeline checks it with Great Expectations, and a preview without."""

from dataclasses import dataclass

import polars as pl

from aspectra.data.scale import Scale
from aspectra.data.table import MAX_TEXT_LENGTH, prose

EMPTY = "the table has no reviews"
READABLE = {
    "rating": "a number",
    "time": "a date",
    "helpful_votes": "a whole number",
    "total_votes": "a whole number",
}


@dataclass(frozen=True)
class Rule:
    """A number that each parsed row keeps within bounds, unless it is null."""

    failure: str  # what is wrong where it does not; starts with the name of the column at fault
    measure: pl.Expr
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Outcome:
    """What one expectation found."""

    failure: str
    held: bool
    rows: list[int]  # the positions of the rows that break it


def rules(within: Scale) -> list[Rule]:
    helpful, top = pl.col("helpful_votes"), within.high
    return [
        *(
            Rule(f"{name} is not {kind}", pl.col(f"unread_{name}"), high=0)
            for name, kind in READABLE.items()
        ),
        Rule(f"rating is not out of {top:g}", pl.col("out_of"), top, top),
        Rule(f"rating is outside {within}", pl.col("rating"), within.low, top),
        Rule(
            f"text is longer than {MAX_TEXT_LENGTH:,} characters",
            prose().str.len_chars(),
            high=MAX_TEXT_LENGTH,
        ),
        Rule("helpful_votes is negative", helpful, low=0),
        Rule("total_votes is less than helpful_votes", pl.col("total_votes") - helpful, low=0),
    ]


def measures(rows: pl.DataFrame, suite: list[Rule]) -> pl.DataFrame:
    return rows.select(rule.measure.cast(pl.Float64).alias(rule.failure) for rule in suite)


def screen(rows: pl.DataFrame, suite: list[Rule]) -> list[Outcome]:
    """What `expectations.check` finds, without the seconds that its library takes to start."""
    outcomes = [Outcome(EMPTY, len(rows) > 0, [])]
    for rule, values in zip(suite, measures(rows, suite), strict=True):
        broken = (values.clip(rule.low, rule.high) != values).arg_true().to_list()
        outcomes.append(Outcome(rule.failure, not broken, broken))
    return outcomes
