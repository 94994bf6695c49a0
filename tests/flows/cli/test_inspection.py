import json

import polars as pl
import pytest

from aspectra.data.table import COLUMNS
from aspectra.errors import InputError
from aspectra_flows.cli.inspection import inspect

EXPORT = """\
Customer;Shop;Stars;Comment;Date;Order
007;a;8/10;The soup was good;01/02/2024;1
Anonymous;a;3/10;这家店的菜不好吃;02/02/2024;2
bo;b;;;03/02/2024;3
"""
DAY_FIRST = ["data.date_order=day_first"]


@pytest.fixture
def export(tmp_path):
    (tmp_path / "export.csv").write_text(EXPORT, encoding="utf-8")
    return tmp_path / "export.csv"


def test_a_person_sees_the_columns_the_languages_the_scale_and_every_row(export, capsys):
    inspect(export, None, DAY_FIRST, as_json=False)
    said = " ".join(capsys.readouterr().out.split())
    for fact in [
        "export.csv: 3 rows (utf-8 text, semicolons)",
        "user Customer item Shop rating Stars text Comment time Date not used Order",
        "2 of 3 rows are kept language Chinese 50%, English 50% ratings 1 to 10",
        "times 2024-02-01 to 2024-02-02",
        "1 with a placeholder for a user",
        "1 blank: no text and no rating row 4 of export.csv",
    ]:
        assert fact in said


def test_json_gives_the_same_account(export, capsys):
    inspect(export, None, [*DAY_FIRST, "language=en"], as_json=True)
    facts = json.loads(capsys.readouterr().out)
    assert facts["files"][0]["columns"]["text"] == ["Comment"]
    assert (facts["rows"], facts["kept"], facts["scale"]) == (3, 2, [1, 10])
    assert facts["languages"] == {"en": 1}


@pytest.mark.parametrize("extension", [".csv", ".jsonl", ".parquet"])
def test_the_table_that_is_written_reads_as_itself(export, tmp_path, extension):
    first, again, direct = (tmp_path / name for name in (f"1{extension}", "2.parquet", "3.parquet"))
    for source, out in [(export, first), (first, again), (export, direct)]:
        inspect(source, out, DAY_FIRST, as_json=True)
    assert pl.read_parquet(direct).schema == COLUMNS
    assert pl.read_parquet(direct)["user"].to_list() == ["007", None]
    assert pl.read_parquet(again).equals(pl.read_parquet(direct))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ([], "data.date_order=day_first"),
        ([*DAY_FIRST, "data.rating_scale=[1, 5]"], "2 of 2 rows are bad"),
        (["data.colums.text=Order"], "Did you mean columns"),
        (["dta.columns.text=Order"], "Did you mean data"),
    ],
)
def test_what_would_stop_a_run_stops_it_and_nothing_is_written(export, tmp_path, settings, message):
    with pytest.raises(InputError, match=message):
        inspect(export, tmp_path / "out.csv", settings, as_json=False)
    assert not (tmp_path / "out.csv").exists()


def test_the_input_is_never_written_over(export):
    with pytest.raises(InputError, match="would change the input"):
        inspect(export, export, DAY_FIRST, as_json=False)
