import gzip
import io
import json
import zipfile

import polars as pl
import pytest
import xlsxwriter

from aspectra.data.files import archives
from aspectra.data.files.sheet import MISSHAPEN, NOT_DATA
from aspectra.data.formats import read_table
from aspectra.data.ingest import ingest, take_in
from aspectra.errors import InputError

ROWS = [("007", 4.0, "Good, really"), ("b", 2.0, "Cold")]
BODY = '007,4,"Good, really"\nb,2,Cold\n'
CLEAN = f"user,rating,text\n{BODY}"


def said(result):
    return result.reviews.select("user", "rating", "text").rows()


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(sheets, corner=(0, 0)):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(rows):
                sheet.write_row(corner[0] + number, corner[1], row)
    return data.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r"),
        f"Reviews\n\nExported by,Ann\n{CLEAN}\n  \n,,\n",
        f"Who,,What\n{CLEAN}",
        f"```csv\n{CLEAN}",
        'sep=;\n"user";"rating";"text"\n007;4,0;Good, really\nb;2;Cold',
        ' USER , Rating, text\n007, 4, "Good, really"\n\nb, 2, Cold\n',
        f"user,rating,text,\n{BODY}",
        "user,rating,text\n" + BODY.replace("\n", ",\n"),
        ',text,rating,user\n0,"Good, really",4,007\n1,Cold,2,b\n',
    ],
)
def test_a_csv_file_as_people_save_it_gives_the_same_reviews(read, content):
    result = read(content)
    assert (said(result), len(result.set_aside)) == (ROWS, 0)


def test_rows_that_are_not_reviews_are_set_aside_under_their_spreadsheet_number(read):
    result = read(f"Title\n{CLEAN}c,3,Fine, but slow\nd,5\n{CLEAN[:17]}e,1,Bad\nTotal,3,\n")
    assert said(result) == [*ROWS, ("e", 1.0, "Bad")]
    assert result.set_aside.select("row", "reason").rows() == [
        (5, MISSHAPEN),
        (6, MISSHAPEN),
        (7, NOT_DATA),
        (9, NOT_DATA),
    ]
    assert "row 5 of a.csv: 'c,3,Fine, but slow'" in result.objection(0.1)


def test_a_file_of_one_column_is_never_cut_at_its_commas(read):
    texts = ["Good, cheap; quick", "Bad, dear; slow"]
    assert read("\n".join(["Review", *texts])).reviews["text"].to_list() == texts


def test_quotes_in_a_tsv_file_may_be_plain_text(read):
    result = read({"a.tsv": 'text\trating\n"Fresh" fish\t1\nA 5" pie\t4\n'})
    assert result.reviews["text"].to_list() == ['"Fresh" fish', 'A 5" pie']


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_the_encoding_is_found_after_any_amount_of_plain_english(read, encoding):
    rows = [{"text": "fine " * 9_000}] * 10 + [{"text": "这家店的菜很好吃，服务也不错"}]
    result = read({"a.json": json.dumps(rows, ensure_ascii=False).encode(encoding)})
    assert result.reviews["text"][-1] == rows[-1]["text"]


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "cp1252", "cp1256"])
def test_english_keeps_its_punctuation_whichever_windows_saved_it(read, encoding):
    text = "It’s a “great” café – for £5…"
    assert read(f"text\n{text}\n".encode(encoding)).reviews["text"].to_list() == [text]


def test_a_workbook_gives_its_review_sheets_and_names_the_others(tmp_path):
    header = ["User", "Stars", "Comment"]
    sheets = {
        "Notes": [["Comments"], ["Exported on Monday"]],
        "May": [["Reviews in May"], [], header, ROWS[0]],
        "June": [header, ["12345678901234567890", 2, "Cold"]],
        "Means": [["Product", "Rating"], ["p1", 3.2]],
    }
    (tmp_path / "a.xlsx").write_bytes(workbook(sheets, corner=(1, 2)))
    intake = take_in([tmp_path], {})
    assert intake.cells.select("file", "row", "user", "rating").rows() == [
        ("a.xlsx [May]", 5, "007", "4"),
        ("a.xlsx [June]", 3, "12345678901234567890", "2"),
    ]
    assert intake.skipped == ["a.xlsx [Notes]", "a.xlsx [Means]"]


def test_a_folder_of_mixed_files_is_one_table(tmp_path):
    (tmp_path / "a.csv").write_text("\ufeff User ,Stars\r\n007,4\r\n")
    pl.DataFrame({"user": [8.0, None], "rating": [5, 1]}).write_parquet(tmp_path / "b.parquet")
    (tmp_path / "c.jsonl").write_text('{"user": 9, "text": "ok"}\n{"user": "x", "text": " "}\n')
    (tmp_path / "d.zip").write_bytes(zipped({"__MACOSX/._e.csv": "\0", "README.txt": "Hello"}))
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    intake = take_in([tmp_path], {})
    assert intake.cells.select("file", "row", "user", "rating", "text").rows() == [
        ("a.csv", 2, "007", "4", None),
        ("b.parquet", 1, "8", "5", None),
        ("b.parquet", 2, None, "1", None),
        ("c.jsonl", 1, "9", None, "ok"),
        ("c.jsonl", 2, "x", None, None),
    ]
    assert intake.skipped == ["d.zip/README.txt"]


def test_reviews_nested_under_their_items_are_unfolded_and_their_replies_are_not(read):
    review = {"id": 1, "author": {"id": "u"}, "rating": 2, "replies": [{"text": "Sorry"}]}
    reviews = [review | {"text": ["Cold.", "Late."], "helpful": [3, 4]}, review]
    shops = [{"id": "s1", "name": "Al's", "rating": 4.4, "reviews": reviews}]
    table = read({"a.json": json.dumps({"results": shops})}).reviews
    assert table.select("user", "item", "item_name", "rating", "text", "total_votes").rows() == [
        ("u", "s1", "Al's", 2.0, "Cold.\nLate.", 4),
        ("u", "s1", "Al's", 2.0, None, None),
    ]


def test_json_from_pandas_and_scrapers_is_read(read):
    files = {
        "a.json": '{"text": {"0": "one", "1": "two"}, "stars": {"0": 4, "1": NaN}}',
        "b.json": '{"user": 12345678901234567890123, "text": "cut \\ud83d", "ok": true}',
        "c.json": '[{"shop": "s", "reviews": ["hot", "cold"]}, {"shop": "t", "reviews": []}]',
    }
    assert said(read(files)) == [
        (None, 4.0, "one"),
        (None, None, "two"),
        ("12345678901234567890123", None, "cut"),
        (None, None, "hot"),
        (None, None, "cold"),
    ]


def test_parquet_may_hold_structs_and_lists(read):
    table = pl.DataFrame({"review": [{"text": "ok"}], "helpful": [[1, 2]], "photos": [[{"n": 1}]]})
    table = table.with_columns(pl.Series("raw", [[b"\xff"]]), pl.Series("^a$", ["b"]))
    table.write_parquet(data := io.BytesIO())
    reviews = read({"a.parquet": data.getvalue()}).reviews
    assert reviews.select("text", "helpful_votes", "total_votes").rows() == [("ok", 1, 2)]


BAD_FILES = [
    ("a.csv", b"", "is empty"),
    ("a.csv", b"who;what\nu;fine\n", "no text or rating column; it has 'who', 'what'"),
    ("a.csv", b'text,rating\n"good,5\nbad,1\n"so so",3\n', "line 4 .* quote"),
    ("a.csv", "text\n很好吃\n不错\n".encode() + b"caf\xe9\n", "bytes of another encoding"),
    ("a.csv", "text\n很好吃\n".encode("cp1252", "replace"), "question marks"),
    ("a.csv", "评分,评论\n5,好\n".encode("cp1252", "replace"), "encoding that lacks"),
    ("a.csv", b"user,text\n1.23457E+17,ok\n", "lost their last digits"),
    ("a.csv", workbook({"a": [["text"]]}), "is not text"),
    ("a.csv", b"text" + b",x" * 2_000, "2,000 columns"),
    ("a.xlsx", workbook({"a": [["user", "text"], [12345678901234567890, "ok"]]}, (2, 1)), "digits"),
    ("a.xlsx", CLEAN.encode(), "Cannot read"),
    ("a.xlsx", workbook({"a": [["text"], *[[]] * 200_000, [None] * 1_500 + [1]]}), "spans 200,002"),
    ("a.jsonl", b'{"text": "a"}\n{"text": "b', "line 2"),
    ("a.json", b'[{"text": "a"},', "ends before its array"),
    ("a.json", b'{"a":' * 21 + b"1" + b"}" * 21, "20 levels"),
    ("a.json", b"[" * 100_000, "20 levels"),
    ("a.parquet", b"PAR1 cut short", "Cannot read"),
    ("a.csv.gz", gzip.compress(CLEAN.encode())[:-12], "Cannot unpack"),
    ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({"d.csv": CLEAN})})}), "inside 2 others"),
    ("a.zip", zipped({}), "holds 0 files"),
    ("a.pdf", b"%PDF", "not a table file"),
]


@pytest.mark.parametrize(("name", "content", "message"), BAD_FILES, ids=[m for *_, m in BAD_FILES])
def test_a_bad_file_is_named_with_its_fault(read, name, content, message):
    with pytest.raises(InputError, match=message) as error:
        read({name: content})
    assert name.removesuffix(".gz") in str(error.value)


@pytest.mark.parametrize("name", ["a.csv.gz", "a.zip", "a.xlsx"])
def test_an_archive_may_grow_only_so_far(read, monkeypatch, name):
    monkeypatch.setattr(archives, "FREE_BYTES", 10**6)
    part = b"text\n" + b"a\n" * 400_000
    data = gzip.compress(part * 2) if name.endswith("gz") else zipped({"1.md": part, "2.md": part})
    with pytest.raises(InputError, match="unpacks to more than 1 MB"):
        read({name: data})


def test_two_sources_of_one_name_stay_apart(tmp_path):
    (tmp_path / "a.csv").write_text(CLEAN)
    assert ingest([tmp_path / "a.csv"] * 2, {})["file"].n_unique() == 2


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="no file"):
        read_table(tmp_path / "gone.csv")
