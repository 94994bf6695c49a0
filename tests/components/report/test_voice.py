from datetime import date, datetime

import polars as pl

from aspectra.aspects.opinions import OPINIONS
from aspectra.data.scale import Scale
from aspectra.data.table import review_table
from aspectra.report.voice import Voice

REVIEWS = review_table(
    pl.DataFrame(
        {
            "item": ["a", "a", "b"],
            "rating": [5, 1, 1],
            "time": [datetime(2024, 1, 5), datetime(2024, 3, 1), datetime(2024, 3, 9)],
            "text": ["The soup was fine.", "The soup was cold.", "The rice was fine."],
        }
    )
)


def voice(*said):
    spans = {"sentence": 0, "sentence_start": 0, "sentence_end": 18, "term_start": 4, "term_end": 8}
    rows = [
        spans
        | {"review": review, "term": term, "aspect": aspect, "score": score}
        | {"polarity": "positive" if score > 0 else "negative"}
        for review, term, aspect, score in said
    ]
    return Voice.of(REVIEWS.lazy(), pl.LazyFrame(rows, OPINIONS), Scale(1, 5))


def test_a_review_is_one_voice_however_often_it_complains():
    found = voice((0, "soup", "food", 1), *[(1, "soup", "food", -1)] * 3, (2, None, "general", 1))
    assert found.aspects.rows() == [("food", 2, 1, 1, ["soup"])]
    assert found.months.select("month", "praise", "complaints").rows() == [
        (date(2024, 1, 1), 1, 0),
        (date(2024, 3, 1), 0, 1),
    ]
    assert found.items.select("item", "rating", "total").rows() == [("a", 3, 2)]


def test_a_quote_that_its_rating_bears_out_comes_first():
    quotes = voice((2, "rice", "food", 1), (0, "soup", "food", 1)).quotes
    assert quotes.select("before", "term", "after").row(0) == ("The ", "soup", " was fine.")


def test_no_opinions():
    assert voice().aspects.is_empty()
