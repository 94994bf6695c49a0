"""The Great Expectations suite: what a review table must be, and which rows are not."""

from dataclasses import dataclass

import great_expectations as gx
import great_expectations.expectations as gxe
import polars as pl
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)

from aspectra.data.table import MAX_TEXT_LENGTH, prose

READABLE = {
    "rating": "a number",
    "time": "a date written as 2024-01-31",
    "helpful_votes": "a whole number",
    "total_votes": "a whole number",
}


@dataclass(frozen=True)
class Outcome:
    """What one expectation found."""

    failure: str  # what is wrong where it does not hold
    held: bool
    rows: list[int]  # the positions of the rows that break it


def check(cells: pl.DataFrame, reviews: pl.DataFrame, scale: tuple[float, float]) -> list[Outcome]:
    """Runs the suite on `reviews`, which were parsed from `cells`. The row count comes first."""
    # The suite takes pandas, so it is given the facts that it checks and none of the long texts.
    facts = reviews.select(
        *(
            cells[name].set(reviews[name].is_not_null(), None).alias(f"unread_{name}")
            for name in READABLE
        ),
        pl.col("rating", "helpful_votes", "total_votes").cast(pl.Float64),
        text_length=prose().str.len_chars(),
    )
    suite = _suite(*scale)
    config = DataContextConfig(
        store_backend_defaults=InMemoryStoreBackendDefaults(),
        analytics_enabled=False,
        progress_bars=ProgressBarsConfig(globally=False),
    )
    context = gx.get_context(config, mode="ephemeral")
    asset = context.data_sources.add_pandas("export").add_dataframe_asset("reviews")
    batch = asset.add_batch_definition_whole_dataframe("all").get_batch(
        {"dataframe": facts.to_pandas()}
    )
    outcomes = []
    for failure, expectation in suite.items():
        result = batch.validate(expectation, result_format="COMPLETE")
        rows = result.result.get("unexpected_index_list", [])
        outcomes.append(Outcome(failure, bool(result.success), rows))
    return outcomes


def _suite(low: float, high: float) -> dict[str, gxe.Expectation]:
    def expect(kind: type[gxe.Expectation], **terms: object) -> gxe.Expectation:
        return kind(catch_exceptions=False, **terms)  # a crashed check must not pass for no rows

    between = gxe.ExpectColumnValuesToBeBetween
    return {
        "the table has no reviews": expect(gxe.ExpectTableRowCountToBeBetween, min_value=1),
        **{
            f"{name} is not {kind}": expect(gxe.ExpectColumnValuesToBeNull, column=f"unread_{name}")
            for name, kind in READABLE.items()
        },
        f"rating is outside {low:g} to {high:g}": expect(
            between, column="rating", min_value=low, max_value=high
        ),
        f"text is longer than {MAX_TEXT_LENGTH:,} characters": expect(
            between, column="text_length", max_value=MAX_TEXT_LENGTH
        ),
        "helpful_votes is negative": expect(between, column="helpful_votes", min_value=0),
        "total_votes is less than helpful_votes": expect(
            gxe.ExpectColumnPairValuesAToBeGreaterThanB,
            column_A="total_votes",
            column_B="helpful_votes",
            or_equal=True,
            ignore_row_if="either_value_is_missing",
        ),
    }
