import pandas as pd
import polars as pl
import pytest

from aspectra.data.queries import query_table
from aspectra.errors import InputError


@pytest.mark.parametrize(
    "rows",
    [
        pl.DataFrame({"User": [7], "sku": ["a"]}),
        pd.DataFrame({"user": [7.0], "item": ["a"]}),
        {"user": ["7"], "item": ["a"]},
        [{"user": 7, "item": "a"}],
        [("7", "a")],
    ],
)
def test_pairs_come_in_any_usual_shape(rows):
    assert query_table(rows, {"item": "sku"}, "user", "item").select("user", "item").rows() == [
        ("7", "a")
    ]


@pytest.mark.parametrize("rows", ["fine", ["fine"], pl.Series(["fine"]), pd.Series(["fine"])])
def test_bare_values_stand_for_the_one_column(rows):
    assert query_table(rows, {}, "text")["text"].to_list() == ["fine"]


def test_an_empty_text_keeps_its_row():
    assert query_table(["", None, "a"], {}, "text")["text"].to_list() == [None, None, "a"]


@pytest.mark.parametrize(
    ("rows", "fields", "message"),
    [
        ({"name": ["a"]}, ["user"], "needs a user column; it has 'name'"),
        ({"user": ["a", None]}, ["user"], "Row 2 of the input has no readable user"),
        (["a" * 50_001], ["text"], "longer than 50,000"),
        (["a", "b", "c"], ["user", "item"], "user, item"),
    ],
)
def test_a_bad_query_is_refused(rows, fields, message):
    with pytest.raises(InputError, match=message):
        query_table(rows, {}, *fields)
