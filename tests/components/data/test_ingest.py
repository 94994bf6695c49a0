import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aspectra.data.formats import read_table, write_table
from aspectra.data.ingest import ingest
from aspectra.errors import InputError

ids = st.text("ab01-_=+@',\"中ع", min_size=1, max_size=5)
texts = st.text("ab =+-@',\"\n好ج", min_size=1, max_size=12).filter(str.strip)


@pytest.mark.parametrize("extension", [".csv", ".parquet", ".jsonl"])
@given(rows=st.lists(st.tuples(ids, ids, texts), min_size=1, max_size=5))
def test_ids_and_texts_survive_every_format(tmp_path_factory, extension, rows):
    path = tmp_path_factory.mktemp("round") / f"reviews [1]{extension}"
    write_table(pl.DataFrame(rows, ["user", "item", "text"], orient="row"), path)
    assert ingest([path], {}).select("user", "item", "text").rows() == rows


def test_a_csv_cell_does_not_run_as_a_formula_and_a_plain_id_is_left_alone(tmp_path):
    write_table(pl.DataFrame({"item": ["-x_1"], "why": ["=1+1"]}), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == "item,why\n-x_1,'=1+1\n"


def test_a_folder_of_mixed_files_is_one_table(tmp_path):
    (tmp_path / "a.csv").write_text("\ufeff User ,Stars\r\n007,4\r\n")
    pl.DataFrame({"user": [8.0, None], "rating": [5, 1]}).write_parquet(tmp_path / "b.parquet")
    (tmp_path / "c.jsonl").write_text('{"user": 9, "text": "ok"}\n{"user": "x", "text": " "}\n')
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    table = ingest([tmp_path], {"rating": "stars"})
    assert table.select("file", "row", "user", "rating", "text").rows() == [
        ("a.csv", 1, "007", "4", None),
        ("b.parquet", 1, "8", "5", None),
        ("b.parquet", 2, None, "1", None),
        ("c.jsonl", 1, "9", None, "ok"),
        ("c.jsonl", 2, "x", None, None),
    ]


def test_a_column_can_be_ignored_or_given_another_meaning(tmp_path):
    (tmp_path / "a.csv").write_text("title,time,text\nHamlet,noon,fine\n")
    row = ingest([tmp_path], {"item": "title", "time": None}).row(0, named=True)
    assert (row["item"], row["title"], row["time"]) == ("Hamlet", None, None)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"", "is empty"),
        ("a.csv", b"user;body\nu;fine\n", "no text or rating column; it has 'user;body'"),
        ("a.csv", "text\n很好\n".encode("gb18030"), "UTF-8"),
        ("a.csv", b"text,rating\ngood, really,5\n", "Cannot read"),
        ("a.csv", b"text,text\na,b\n", "more than one text column"),
        ("a.jsonl", b'{"text": ["a"]}\n', "not one value a row"),
        ("a.jsonl", b'{"text": "a"}\n{"text": "b', "Cannot read"),
        ("a.parquet", b"PAR1 cut short", "Cannot read"),
        ("a.pdf", b"%PDF", "not a table file"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message) as error:
        ingest([tmp_path], {})
    assert name in str(error.value)


def test_a_misspelt_column_name_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text("text,stars\nfine,4\n")
    with pytest.raises(InputError, match="names starz"):
        ingest([tmp_path], {"rating": "starz"})


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="no file"):
        read_table(tmp_path / "gone.csv")
