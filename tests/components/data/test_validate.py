from datetime import datetime

import polars as pl
import pytest

from aspectra.data.table import COLUMNS, MAX_TEXT_LENGTH
from aspectra.data.validate import BLANK, REPEAT, validate


def cells(*rows):
    table = pl.DataFrame(list(rows), dict.fromkeys(COLUMNS, pl.String))
    return table.with_row_index("row", offset=1).with_columns(file=pl.lit("a.csv"))


def good(count, ratings=("1", "3", "4", "5")):
    return [{"user": f"u{n}", "rating": ratings[n % len(ratings)]} for n in range(count)]


def test_each_bad_row_is_set_aside_with_its_reason():
    faults = {
        "rating is not a number": {"rating": "five", "time": "soon"},
        "rating is outside 0 to 5": {"rating": "55"},
        "time is not a date written as 2024-01-31": {"rating": "4", "time": "01-02-24"},
        "helpful_votes is negative": {"rating": "4", "helpful_votes": "-2"},
        "total_votes is not a whole number": {"rating": "4", "total_votes": "1.5"},
        "total_votes is less than helpful_votes": {
            "text": "a",
            "helpful_votes": "3",
            "total_votes": "1",
        },
        "text is longer than 50,000 characters": {"text": "a" * (MAX_TEXT_LENGTH + 1)},
        BLANK: {"user": "u1"},
        REPEAT: good(1)[0],
    }
    result = validate(cells(*good(100), *faults.values()), "auto")
    assert result.set_aside.select("row", "reason").rows() == list(enumerate(faults, start=101))
    assert result.counts()["kept"] == 100
    assert result.counts()["rows"] == 100 + len(faults)
    assert result.objection(0.1) is None


def test_too_many_bad_rows_stop_the_run_with_an_example():
    bad = [{"user": f"b{n}", "rating": "n/a"} for n in range(500)]
    result = validate(cells(*good(500), *bad), "auto")
    assert len(result.set_aside) == 500
    assert result.objection(0.1) == (
        "500 of 1,000 rows are bad, and data.max_bad_share allows 10%. "
        "Most often rating is not a number, as in row 501 of a.csv: 'n/a'."
    )
    assert result.objection(0.5) is None


@pytest.mark.parametrize("rows", [[], [{"user": "u", "item": "i"}]])
def test_an_empty_table_stops_the_run(rows):
    assert "no reviews" in validate(cells(*rows), "auto").objection(1)


@pytest.mark.parametrize(
    "ratings",
    [
        ("-1", "0", "1"),
        ("-1", *["1"] * 19),
        ("0.5", "4.5"),
        ("2", "10"),
        ("10", "50"),
        ("0", "100"),
        ("-2", "2"),
        ("-2", *["2"] * 19),
        ("5", *["1"] * 19),
        ("9", *["4"] * 19),
    ],
)
def test_no_rating_is_lost_on_a_usual_scale_however_lopsided(ratings):
    assert len(validate(cells(*good(200, ratings)), "auto").reviews) == 200


def test_a_given_scale_is_enforced():
    result = validate(cells(*good(4), {"rating": "0"}), (1, 5))
    assert result.set_aside["reason"].to_list() == ["rating is outside 1 to 5"]


def test_anonymous_rows_that_say_the_same_are_both_kept():
    assert len(validate(cells({"text": "good"}, {"text": "good"}), "auto").reviews) == 2


def test_times_are_read_in_iso_spellings():
    spellings = [
        "2024-03-01",
        "2024-03-01 00:00",
        "2024-03-01T00:00:00.000",
        "2024-03-01T00:00:00Z",
        "2024-03-01T08:00:00+08:00",
    ]
    result = validate(cells(*({"text": "a", "time": time} for time in spellings)), "auto")
    assert result.reviews["time"].to_list() == [datetime(2024, 3, 1)] * len(spellings)
