from datetime import datetime

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aspectra.data.cells.dates import OpenOrder
from aspectra.data.cells.ids import ids, is_nobody
from aspectra.data.cells.ratings import ratings
from aspectra.data.cells.texts import tidied, without_markup
from aspectra.data.cells.times import times
from aspectra.data.cells.votes import votes

DAY, EVENING = datetime(2024, 1, 31), datetime(2024, 1, 31, 20, 5)


def column(cells):
    return pl.Series("cells", list(cells), pl.String)


def read_times(*cells, order="auto", files=None):
    return times(column(cells), column(files or ["a.csv"] * len(cells)), order).to_list()


def test_ratings_in_their_usual_spellings():
    spellings = {
        **dict.fromkeys(["4", "4.0", "4e0", "٤", "۴", "４", "4 stars", "4星", "四星"], (4, None)),
        **dict.fromkeys(["★★★★", "★★★★☆", "⭐️⭐️⭐️⭐️", "FOUR", "推荐", "4 نجوم"], (4, None)),
        **dict.fromkeys(["4,5", "٤٫٥", "4.5分", "4½", "★★★★½"], (4.5, None)),
        **dict.fromkeys(["4/5", "4.0 out of 5 stars", "Rated 4 out of 5", "٤ من ٥"], (4, 5)),
        **dict.fromkeys(["4,0 / 5,0", "4.0 of 5 bubbles", "4.0 颗星，最多 5 颗星"], (4, 5)),
        **{"−1": (-1, None), "80%": (80, 100), "8/10": (8, 10)},
        **dict.fromkeys(["about 4", "04-May", "4-5", "inf", "someone", "1,2,3"], (None, None)),
    }
    assert dict(zip(spellings, ratings(column(spellings)).rows(), strict=True)) == spellings


def test_votes_as_a_count_or_a_pair():
    spellings = {
        **dict.fromkeys(["13", "13.0", "13,0", "١٣", "13 people found this helpful"], (13, None)),
        **dict.fromkeys(
            ["[13, 140]", "[13,140]", "13/140", "13 of 140 found it useful"], (13, 140)
        ),
        **dict.fromkeys(["1,200", "1.200", "1\xa0200", "1.2K", "有用(1200)"], (1200, None)),
        **{"One person found this helpful": (1, None), "-2": (-2, None)},
        **dict.fromkeys(["1.5", "about 3", "1e99"], (None, None)),
    }
    assert dict(zip(spellings, votes(column(spellings)).rows(), strict=True)) == spellings


def test_times_in_their_usual_spellings():
    days = [
        *("2024-01-31", "2024/1/31", "2024.01.31", "20240131", "2024年1月31日", "٢٠٢٤/٠١/٣١"),
        *("31 Jan 2024", "31-Jan-24", "January 31st, 2024", "Wednesday, Jan. 31, 2024"),
        *("Reviewed in Canada on January 31, 2024", "٣١ يناير ٢٠٢٤", "31 كانون الثاني 2024"),
        *("24年1月31日", "45322", "1706659200", "1706659200000", "1,706,659,200,000"),
    ]
    evenings = [
        *("2024-01-31 20:05", "2024-01-31T20:05:00.000Z", "2024-02-01T04:05:00+08:00"),
        *("2024-01-31 20:05:00.000000+00:00", "2024-01-31 20:05:00 UTC", "2024/1/31 下午8:05"),
        *("Wed, 31 Jan 2024 15:05:00 -0500", "Wed Jan 31 20:05:00 +0000 2024", "20240131200500"),
        *("Jan 31, 2024 at 8:05 PM", "2024/01/31 08:05 م", "45322.836805556", "45322,836805556"),
    ]
    unread = ["soon", "2024-02-30", "2024-01-31 25:00", "3 days ago", "1.70666E+12", "1445/07/19"]
    spellings = dict.fromkeys(days, DAY) | dict.fromkeys(evenings, EVENING) | dict.fromkeys(unread)
    spellings |= {"May 2024": datetime(2024, 5, 1), "2024-01-31 12:10 AM": DAY.replace(minute=10)}
    assert dict(zip(spellings, read_times(*spellings), strict=True)) == spellings


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%m %d, %Y", "%m/%d/%y"])
@settings(max_examples=5)
@given(moments=st.lists(st.datetimes(datetime(1995, 1, 1), datetime(2024, 1, 1)), max_size=20))
def test_one_plain_date_settles_the_order_of_the_others(form, moments):
    moments = [moment.replace(microsecond=0) for moment in [*moments, EVENING]]
    assert read_times(*(moment.strftime(f"{form} %H:%M:%S") for moment in moments)) == moments


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["03/03/2024", "01/02/2024"], "'01/02/2024', could be .*day_first or .*month_first"),
        (["18-05-12"], "day_first or .*year_first"),
        (["31/01/2024", "01/31/2024"], "not all in one order"),
    ],
)
def test_an_order_that_the_dates_leave_open_is_asked_for(cells, message):
    with pytest.raises(OpenOrder, match=message):
        read_times(*cells)


def test_the_setting_settles_only_the_files_that_leave_the_order_open():
    cells, files = ["01/02/2024", "01/02/2024", "01/31/2024"], ["open", "us", "us"]
    read = read_times(*cells, order="day_first", files=files)
    assert read == [datetime(2024, 2, 1), datetime(2024, 1, 2), DAY]


def test_markup_leaves_a_text_and_the_reviewers_own_signs_stay():
    texts = {
        "Good.<br /><br />Cheap &amp; <b>big</b>": "Good.\nCheap & big",
        '<p class="x">It&amp;#39;s <a href="/a?b=1">ok</a></p><style>p{}</style>': "It's ok",
        "I typed <script>x()</script>": "I typed <script>x()</script>",
        "cafe\u0301&nbsp;\x1b[1mbar\0\r\nend ": "café bar\nend",
    }
    texts |= {text: text for text in ["I <3 it <sigh>", "a <b or c> d", "R&D; fish&chips &copy"]}
    assert tidied(without_markup(column(texts))).to_list() == list(texts.values())


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["7.0", "12.0", None], ["7", "12", None]),
        (["1,234,567", "1.58743609e+08", "12"], ["1234567", "158743609", "12"]),
        (["007", "7.0"], ["007", "7.0"]),
        (["1.100", "1.200"], ["1.100", "1.200"]),
    ],
)
def test_ids_lose_a_number_format_only_if_all_have_one(cells, expected):
    assert ids(column(cells), "a.csv").to_list() == expected


def test_placeholders_are_nobody():
    users = ["0", "Anonymous", "A Google user", "匿名用户", "مجهول", "j***n", "Ann", "00"]
    assert is_nobody(column(users)).to_list() == [True] * 6 + [False] * 2


@pytest.mark.parametrize(("users", "nobody"), [("0011", False), ("00012", True)])
def test_user_0_is_somebody_only_as_one_of_a_numbered_series(users, nobody):
    assert is_nobody(column(users))[0] == nobody
