from datetime import datetime, timedelta

import polars as pl
import pytest

from aspectra.data.split import SplitSettings, split
from aspectra.data.table import review_table
from aspectra.errors import InputError

BY_HASH = SplitSettings(by="hash", validation=0.1, test=0.1)
BY_TIME = SplitSettings(by="time", validation=0.1, test=0.1)


def pairs(count):
    return pl.DataFrame({"user": [f"u{n % 97}" for n in range(count)], "item": range(count)})


def test_the_parts_have_their_shares():
    parts = split(review_table(pairs(10_000)), BY_HASH)["part"]
    assert [(parts == part).mean() for part in ("train", "validation", "test")] == pytest.approx(
        [0.8, 0.1, 0.1], abs=0.015
    )


def test_a_row_keeps_its_part_as_data_grows_and_is_edited():
    before = split(review_table(pairs(300)), BY_HASH)
    after = split(review_table(pairs(900).reverse().with_columns(text=pl.lit("new"))), BY_HASH)
    columns = ["user", "item", "key", "part"]
    assert set(before.select(columns).rows()) < set(after.select(columns).rows())


def test_one_text_with_several_targets_stays_in_one_part():
    rows = pl.DataFrame(
        {"text": [f"text {n // 3}" for n in range(300)], "term": ["a", "b", "c"] * 100}
    )
    parts = split(review_table(rows), BY_HASH)
    assert parts.n_unique(["text", "part"]) == 100
    assert parts["part"].n_unique() == 3


def test_by_time_the_latest_rows_are_held_out():
    times = [datetime(2024, 1, 1) + timedelta(days=n) for n in range(20)]
    parts = split(review_table(pairs(21).with_columns(time=pl.Series([None, *times]))), BY_TIME)
    assert parts["part"].to_list() == ["train"] * 17 + ["validation"] * 2 + ["test"] * 2


def test_by_time_needs_times():
    with pytest.raises(InputError, match="no review has a time"):
        split(review_table(pairs(5)), BY_TIME)
