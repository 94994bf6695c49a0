"""Checks the rules as a Great Expectations suite."""

from typing import Any

import great_expectations as gx
import great_expectations.expectations as gxe
import polars as pl
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)

from aspectra.data.rules import EMPTY, Outcome, Rule, measures


def check(rows: pl.DataFrame, suite: list[Rule]) -> list[Outcome]:
    """The outcome of the row count, and then of each rule."""
    config = DataContextConfig(
        store_backend_defaults=InMemoryStoreBackendDefaults(),
        analytics_enabled=False,
        progress_bars=ProgressBarsConfig(globally=False),
    )
    context = gx.get_context(config, mode="ephemeral")
    asset = context.data_sources.add_pandas("export").add_dataframe_asset("reviews")
    # The suite takes pandas, so it is given the numbers that it checks and none of the long texts.
    batch = asset.add_batch_definition_whole_dataframe("all").get_batch(
        {"dataframe": measures(rows, suite).to_pandas()}
    )
    outcomes = []
    for failure, expectation in _expectations(suite).items():
        result = batch.validate(expectation, result_format="COMPLETE")
        broken = result.result.get("unexpected_index_list", [])
        outcomes.append(Outcome(failure, bool(result.success), broken))
    return outcomes


def _expectations(suite: list[Rule]) -> dict[str, gxe.Expectation]:
    def expect(kind: type[gxe.Expectation], **terms: Any) -> gxe.Expectation:
        return kind(catch_exceptions=False, **terms)  # a crashed check must not pass for no rows

    between = gxe.ExpectColumnValuesToBeBetween
    return {EMPTY: expect(gxe.ExpectTableRowCountToBeBetween, min_value=1)} | {
        rule.failure: expect(between, column=rule.failure, min_value=rule.low, max_value=rule.high)
        for rule in suite
    }
