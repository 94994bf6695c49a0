import polars as pl
import pytest

from aspectra.data.expectations import check
from aspectra.data.rules import screen
from aspectra.data.scale import Scale
from aspectra.data.table import COLUMNS, MAX_TEXT_LENGTH
from aspectra.data.validate import BLANK, REPEAT, validate
from aspectra.errors import InputError


def cells(*rows):
    table = pl.DataFrame(list(rows), dict.fromkeys([*COLUMNS, "reason"], pl.String))
    return table.with_row_index("row", offset=1).with_columns(file=pl.lit("a.csv"))


def good(count, ratings=("1", "3", "4", "5")):
    return [{"user": f"u{n}", "rating": ratings[n % len(ratings)]} for n in range(count)]


@pytest.mark.parametrize("engine", [screen, check])
def test_each_bad_row_is_set_aside_with_its_reason(engine):
    faults = {
        "rating is not a number": {"rating": "fine", "time": "soon"},
        "rating is outside 0 to 5": {"rating": "55"},
        "time is not a date": {"rating": "4", "time": "2024-02-30"},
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
    result = validate(cells(*good(100), *faults.values()), "auto", check=engine)
    assert result.set_aside.select("row", "reason").rows() == list(enumerate(faults, start=101))
    assert result.counts()["kept"] == 100
    assert result.counts()["rows"] == 100 + len(faults)
    assert result.objection(0.1) is None


def test_too_many_bad_rows_stop_the_run_with_an_example():
    bad = [{"user": f"b{n}", "rating": "#REF!"} for n in range(500)]
    result = validate(cells(*good(500), *bad), "auto")
    assert len(result.set_aside) == 500
    assert result.objection(0.1) == (
        "500 of 1,000 rows are bad, and data.max_bad_share allows 10%. "
        "Most often rating is not a number, as in row 501 of a.csv: '#REF!'. "
        "Mend those cells, or do without the column: --set data.columns.rating=null."
    )
    assert result.objection(0.5) is None


@pytest.mark.parametrize("rows", [[], [{"user": "u", "item": "i"}]])
@pytest.mark.parametrize("engine", [screen, check])
def test_an_empty_table_stops_the_run(rows, engine):
    assert "no reviews" in validate(cells(*rows), "auto", check=engine).objection(1)


@pytest.mark.parametrize(
    ("ratings", "scale"),
    [
        (("-1", "0", "1"), (-1, 1)),
        (("-1", *["1"] * 19), (-1, 1)),
        (("-2", *["2"] * 19), (-2, 2)),
        (("0", "1"), (0, 1)),
        (("0.5", "4.5"), (0.5, 5)),
        (("1", "2"), (1, 5)),
        (("5", *["1"] * 19), (1, 5)),
        (("9", *["4"] * 19), (1, 10)),
        (("2/10", "4/10"), (1, 10)),
        (("0", "10"), (0, 10)),
        (("30", "45"), (10, 50)),
        (("40", "100"), (20, 100)),
        (("35", "90"), (0, 100)),
    ],
)
def test_the_scale_is_found_and_no_rating_is_lost_however_lopsided(ratings, scale):
    result = validate(cells(*good(200, ratings)), "auto")
    assert (result.reviews["rating"].count(), result.scale) == (200, Scale(*scale))


def test_a_given_scale_is_enforced():
    result = validate(cells(*good(4), {"rating": "6"}, {"rating": "4/10"}), (1, 5))
    reasons = ["rating is outside 1 to 5", "rating is not out of 5"]
    assert result.set_aside["reason"].to_list() == reasons


@pytest.mark.parametrize(("scale", "rating"), [("auto", None), ((0, 5), 0)])
def test_no_stars_is_no_rating_unless_the_scale_starts_at_0(scale, rating):
    result = validate(cells(*good(4), {"rating": "0", "text": "ok"}), scale)
    assert result.reviews["rating"][-1] == rating
    assert any("rating of 0" in note for note in result.notes) == (rating is None)


def rated(*ratings):
    return "\n".join(["rating", *map(str, ratings)])


@pytest.mark.parametrize("scale", ["auto", (1, 10)])
@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        (rated(*[5, 4, 1] * 3), rated(8, 9, 3)),
        (rated(4), rated(40, 50)),
        (rated("4/5"), rated(2, 3, 9)),
        (rated(-1, 1, 0, 1, 1), rated(5, 4, 1, 5, 3)),
    ],
)
def test_files_on_different_scales_are_never_merged(read, narrow, wide, scale):
    with pytest.raises(InputError, match=r"up to \d+ in a.csv, but to \d+ in b.csv"):
        read({"a.csv": narrow, "b.csv": wide}, scale)


def test_a_few_low_ratings_are_no_other_scale(read):
    assert read({"a.csv": rated(4, 2), "b.csv": rated(8, 3, 9)}).scale == Scale(1, 10)


def test_overlapping_exports_count_a_review_once(read):
    old = "user,item,stars,text,date,likes\nu,a,4,Fine &amp; cheap,2024-01-31 10:00:30,1\n"
    new = "Reviewer;Product;Rating;Review;Date;Likes\nu;a;4,0;Fine & cheap;31.01.2024 10:00;7\n"
    anonymous = "Anonymous,a,5,good,,\n" * 2
    later = "u;a;1;Broke;28.02.2024;0\n"
    result = read({"1.csv": old + anonymous, "2.csv": new + later + anonymous.replace(",", ";")})
    assert result.reviews.select("user", "text").rows() == [
        ("u", "Fine & cheap"),
        (None, "good"),
        (None, "good"),
        ("u", "Broke"),
    ]
    assert result.counts()["set_aside"] == {REPEAT: 3}
    assert [note.split()[:2] for note in result.notes] == [["2", "with"], ["1", "replaced"]]


def test_marks_for_nothing_are_empty_cells():
    rows = [{"rating": "N/A", "text": "ok", "time": "-"}, {"rating": "No", "text": "Not found"}]
    result = validate(cells(*rows), "auto")
    assert result.reviews.select("rating", "text", "time").rows() == [(None, "ok", None)]
    assert result.counts()["set_aside"] == {BLANK: 1}
