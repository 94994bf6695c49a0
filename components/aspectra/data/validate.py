"""Sorts ingested rows into reviews and rows set aside, and says when too many are bad."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import polars as pl

from aspectra.data.cells.ids import is_nobody
from aspectra.data.cells.spelling import is_among
from aspectra.data.cells.texts import tidied
from aspectra.data.files.sheet import MISSHAPEN, NOT_DATA
from aspectra.data.parse import TYPED, parse
from aspectra.data.ranges import are_five_stars, plausible_range, refuse_mixed_scales, stated_top
from aspectra.data.repeats import count_replaced, is_repeat
from aspectra.data.rules import Outcome, Rule, rules, screen
from aspectra.data.scale import Scale
from aspectra.data.settings import DateOrder, RatingScale
from aspectra.data.table import COLUMNS, PROSE, review_table

BLANK = "blank: no text and no rating"
REPEAT = "repeats an earlier row"
HARMLESS = (BLANK, REPEAT, NOT_DATA)


@dataclass(frozen=True)
class Validation:
    """Every ingested row is in `reviews` or in `set_aside`."""

    reviews: pl.DataFrame
    set_aside: pl.DataFrame  # reason, file, row and the cells as they were read
    outcomes: list[Outcome]
    scale: Scale | None  # None if nothing is rated
    notes: list[str]  # what was decided about rows that were kept

    def counts(self) -> dict[str, Any]:
        reasons = self.set_aside["reason"].value_counts()
        return {
            "rows": len(self.reviews) + len(self.set_aside),
            "kept": len(self.reviews),
            "set_aside": dict(reasons.sort(-pl.col("count").cast(pl.Int64), "reason").rows()),
            "expectations": {outcome.failure: len(outcome.rows) for outcome in self.outcomes},
            "notes": self.notes,
        }

    def objection(self, max_bad_share: float) -> str | None:
        """Why the run must stop, if it must. Blank and repeated rows are not bad."""
        bad = self.set_aside.filter(~pl.col("reason").is_in(HARMLESS))
        rows = len(self.reviews) + len(bad)
        if not rows:
            return "The table has no reviews: no row has a text or a rating."
        if len(bad) <= max_bad_share * rows and len(self.reviews):
            return None
        reason = bad["reason"].mode().sort()[0]
        first = bad.filter(reason=reason).row(0, named=True)
        column = "text" if reason == MISSHAPEN else reason.split()[0]
        return (
            f"{len(bad):,} of {rows:,} rows are bad, and data.max_bad_share allows "
            f"{max_bad_share:.0%}. Most often {reason}, as in row {first['row']:,} of "
            f"{first['file']}: {(first[column] or '')[:40]!r}. {_remedy(reason, column)}"
        )


def validate(
    cells: pl.DataFrame,
    rating_scale: RatingScale,
    date_order: DateOrder = "auto",
    check: Callable[[pl.DataFrame, list[Rule]], list[Outcome]] = screen,
) -> Validation:
    rows = _tidy(
        parse(cells.with_row_index("place").filter(pl.col("reason").is_null()), date_order)
    )
    refuse_mixed_scales(rows)
    stated = None if rating_scale == "auto" else Scale(*rating_scale)
    within = stated or plausible_range(rows)
    # Sites with five stars store 0 for a review that gave none.
    from_one = stated.low > 0 if stated else are_five_stars(rows["rating"], within)
    rows = rows.with_columns(
        nobody=is_nobody(rows["user"]).fill_null(False),
        unrated=pl.col("rating").eq_missing(0) & from_one,
    ).with_columns(
        pl.when(~pl.col("nobody")).then("user"), pl.when(~pl.col("unrated")).then("rating")
    )

    reasons = cells["reason"].clone()

    def set_aside(rows: pl.DataFrame, which: pl.Expr | pl.Series, reason: str) -> pl.DataFrame:
        reasons.scatter(rows.filter(which)["place"], reason)
        return rows.filter(~which)

    blank = pl.all_horizontal(pl.col(*PROSE, "rating").is_null()) & ~pl.col("unread_rating")
    rows = set_aside(rows, blank, BLANK)
    outcomes = check(rows, rules(within))
    places = rows["place"]
    for outcome in outcomes:  # a row's reason is the first expectation that it breaks
        broken = pl.col("place").is_in(places.gather(outcome.rows).implode())
        rows = set_aside(rows, broken, outcome.failure)
    rows = set_aside(rows, is_repeat(rows), REPEAT)

    return Validation(
        review_table(rows),
        cells.with_columns(reasons).drop_nulls("reason").select("reason", "file", "row", *COLUMNS),
        outcomes,
        stated or Scale.of(rows["rating"], stated_top(rows)),
        _notes(rows),
    )


def _tidy(rows: pl.DataFrame) -> pl.DataFrame:
    texts = (tidied(rows[name]).replace("", None) for name in (*PROSE, "item_name"))
    return rows.with_columns(*texts, pl.when(~is_among(pl.col("item"), "missing")).then("item"))


def _notes(rows: pl.DataFrame) -> list[str]:
    counts = {
        "with a placeholder for a user, so mined but not used to recommend": rows["nobody"].sum(),
        "with a rating of 0, read as not rated; data.rating_scale can start at 0": rows[
            "unrated"
        ].sum(),
        "replaced for recommending by the user's later review of the item": count_replaced(rows),
    }
    return [f"{count:,} {what}" for what, count in counts.items() if count]


def _remedy(reason: str, column: str) -> str:
    if reason == MISSHAPEN:
        return "Export it again, with quotes around cells that hold the separator or a line break."
    if reason.startswith(("rating is outside", "rating is not out of")):
        return (
            "Put the ratings on one scale, or name it with --set 'data.rating_scale=[LOW, HIGH]'."
        )
    if column in TYPED:
        return f"Mend those cells, or do without the column: --set data.columns.{column}=null."
    return "Mend or remove those rows."
