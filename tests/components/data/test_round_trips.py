"""Generated tables come back the same from every format, encoding and archive."""

import csv
import gzip
import io
import json
import zipfile
from datetime import datetime

import polars as pl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from aspectra.data.files.splitting import irregular_cells, regular_cells
from aspectra.data.formats import read_table, write_table
from aspectra.data.ingest import ingest
from aspectra.data.queries import query_table
from aspectra.data.validate import validate

FIELDS = ["user", "item", "rating", "text", "time", "helpful_votes"]
PHRASES = {
    "cp1252": "The café’s crème brûlée – so good",
    "gb18030": "这家店的菜很好吃，服务也不错",
    "cp1256": "المطعم ممتاز والخدمة سريعة",
    "utf-8": "好吃 ممتاز 👍",
}
plain_ids = st.text('ab0-_,;"', max_size=4).map("00{}".format)
reviews = st.lists(
    st.tuples(
        plain_ids,
        plain_ids,
        st.sampled_from([1.0, 2.5, 4.0, 5.0, None]),
        st.text("ab ,;|\t'\"\n\\=", max_size=12).map("{}.".format),
        st.none() | st.datetimes(datetime(1995, 1, 1), datetime(2035, 1, 1)),
        st.none() | st.integers(0, 10**6),
    ),
    min_size=1,
    max_size=6,
    unique_by=lambda row: row[:2],
)


def delimited(separator, encoding, end="\r\n"):
    def save(rows):
        text = io.StringIO()
        csv.writer(text, delimiter=separator, lineterminator=end).writerows([FIELDS, *rows])
        return text.getvalue().encode(encoding)

    return save


def records(rows):
    return [dict(zip(FIELDS, row, strict=True)) for row in rows]


def json_lines(rows):
    return "\n".join(json.dumps(record, default=str) for record in records(rows)).encode()


def json_of(shape, encoding="utf-8"):
    return lambda rows: json.dumps(shape(rows), default=str, ensure_ascii=False, indent=1).encode(
        encoding
    )


def workbook(rows):
    data = io.BytesIO()
    options = {"default_date_format": "dd/mm/yy", "strings_to_formulas": False}
    with xlsxwriter.Workbook(data, options) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([FIELDS, *rows]):
            sheet.write_row(number, 0, row)
    return data.getvalue()


def parquet(rows):
    pl.DataFrame(rows, FIELDS, orient="row").write_parquet(data := io.BytesIO())
    return data.getvalue()


def zipped(rows):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("export/1.csv", delimited(",", "utf-8")(rows[:2]))
        archive.writestr("export/2.json.gz", gzip.compress(json_lines(rows[2:]) or b"[]"))
    return data.getvalue()


FORMATS = {
    "a.csv": delimited(",", "utf-8", "\n"),
    "marked.CSV": delimited(",", "utf-8-sig"),
    "cp1252.csv": delimited(";", "cp1252"),
    "gb18030.csv": delimited(",", "gb18030"),
    "cp1256.csv": delimited(";", "cp1256"),
    "a.tsv": delimited("\t", "utf-8"),
    "unicode.txt": delimited("\t", "utf-16"),
    "a.xlsx": workbook,
    "a.jsonl": json_lines,
    "array.json": json_of(records, "utf-16"),
    "wrapped.json": json_of(lambda rows: {"page": 1, "data": {"found": records(rows)}}),
    "columns.json": json_of(lambda rows: dict(zip(FIELDS, zip(*rows, strict=True), strict=True))),
    "a.parquet": parquet,
    "a.csv.gz": lambda rows: gzip.compress(delimited("|", "utf-8")(rows)),
    "a.zip": zipped,
}


@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=5)
@given(rows=reviews)
def test_a_table_survives_every_format(tmp_path_factory, name, rows):
    phrase = PHRASES.get(name.removesuffix(".csv"), PHRASES["utf-8"])
    rows = [
        (user, item, rating, phrase + text, time and time.replace(microsecond=0), votes)
        for user, item, rating, text, time, votes in rows
    ]
    path = tmp_path_factory.mktemp("round") / name
    path.write_bytes(FORMATS[name](rows))
    assert validate(ingest([path], {}), "auto").reviews.select(FIELDS).rows() == rows


cells = st.text('a ,"\r\n#好', max_size=4)


@given(rows=st.lists(st.tuples(cells, cells), max_size=5), quoting=st.sampled_from([0, 1]))
def test_the_quick_and_the_careful_csv_parser_agree(rows, quoting):
    csv.writer(text := io.StringIO(), quoting=quoting).writerows([("a", "b"), *rows])
    text.seek(0)
    quick = regular_cells(text, ",")
    text.seek(0)
    careful = irregular_cells("a.csv", csv.reader(text))
    assert quick.rows.fill_null("").rows() == careful.rows.rows() == [("a", "b"), *rows]
    assert quick.numbers.equals(careful.numbers)


ids = st.text("abE01.-_=+@',;|\" 中ع", min_size=1, max_size=5).filter(lambda id: id == id.strip())


@pytest.mark.parametrize("extension", [".csv", ".parquet", ".jsonl"])
@settings(max_examples=15)
@given(rows=st.lists(st.tuples(ids, ids), max_size=8))
def test_ids_come_back_from_our_own_output(tmp_path_factory, extension, rows):
    rows = [*rows, ("NA", "null"), ("007", "1.0"), ("0", "1e5"), ("'=1", "-5")]
    path = tmp_path_factory.mktemp("round") / f"pairs [1]{extension}"
    write_table(pl.DataFrame(rows, ["user", "item"], orient="row"), path)
    assert query_table(read_table(path), {}, "user", "item").select("user", "item").rows() == rows


def test_a_csv_cell_does_not_run_as_a_formula_and_a_plain_id_is_left_alone(tmp_path):
    write_table(pl.DataFrame({"item": ["-x_1"], "why": ["=1+1"]}), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == "item,why\n-x_1,'=1+1\n"
