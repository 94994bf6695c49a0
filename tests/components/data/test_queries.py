import pandas as pd
import polars as pl
import pytest

from aspectra.data.formats import read_table
from aspectra.data.queries import query_fields, query_table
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
        ({"who": ["a"]}, ["user"], "needs a user column; it has 'who'"),
        ({"user": ["a", None]}, ["user"], "Row 2 of the input has no readable user"),
        (["a" * 50_001], ["text"], "longer than 50,000"),
        (["a", "b", "c"], ["user", "item"], "user, item"),
    ],
)
def test_a_bad_query_is_refused(rows, fields, message):
    with pytest.raises(InputError, match=message):
        query_table(rows, {}, *fields)


def query(tmp_path, content, *fields):
    (tmp_path / "q.csv").write_bytes(content.encode("utf-16"))
    return query_table(read_table(tmp_path / "q.csv"), {}, *fields).select(fields).rows()


def test_a_query_file_is_read_as_a_training_file_is(tmp_path):
    content = "New reviews\n\nCustomer ID;ASIN;Stars;Date\n007;a;4,5;01/02/2024\n;;;\n8;a;★★;\n"
    rows = query(tmp_path, content, "user", "item", "rating")
    assert rows == [("007", "a", 4.5), ("8", "a", 2.0)]


def test_a_text_keeps_its_line_and_its_offsets_but_not_its_markup(tmp_path):
    rows = query(tmp_path, "Review\n Good, cheap\n\nA &amp; B\n\n", "text")
    assert rows == [(" Good, cheap",), (None,), ("A & B",)]


def test_a_doubt_about_a_column_that_the_query_does_not_use_does_not_stop_it():
    rows = {"comment": ["ok"], "stars": [1], "score": [2]}
    assert query_table(rows, {}, "text")["text"].to_list() == ["ok"]
    assert query_fields(rows, {}) == ["text"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("user,item,rating\nu,a,4\nu,b,4,5\n", "row 3 of q.csv"),
        ("user,item,rating,date\nu,a,4,01/02/2024\nu,a,1,02/01/2024\n", "which number is the day"),
    ],
)
def test_a_query_file_that_could_be_misread_is_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        query(tmp_path, content, "user", "item", "rating")
