"""Sorts ingested rows into reviews and rows set aside, and says when too many are bad."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from aspectra.data.expectations import Outcome, check
from aspectra.data.parse import parse
from aspectra.data.settings import RatingScale
from aspectra.data.table import COLUMNS, review_table

BLANK = "blank: no text and no rating"
REPEAT = "repeats an earlier row"
USUAL_TOPS = (5, 10, 100)
STRAY_SHARE = 0.02
MIN_RATINGS_TO_JUDGE = 20


@dataclass(frozen=True)
class Validation:
    """Every ingested row is in `reviews` or in `set_aside`."""

    reviews: pl.DataFrame
    set_aside: pl.DataFrame  # reason, file, row and the cells as they were read
    outcomes: list[Outcome]

    def counts(self) -> dict[str, Any]:
        return {
            "rows": len(self.reviews) + len(self.set_aside),
            "kept": len(self.reviews),
            "set_aside": dict(Counter(self.set_aside["reason"]).most_common()),
            "expectations": {outcome.failure: len(outcome.rows) for outcome in self.outcomes},
        }

    def objection(self, max_bad_share: float) -> str | None:
        """Why the run must stop, if it must. Blank and repeated rows are not bad."""
        if not self.outcomes[0].held:
            return "The table has no reviews: no row has a text or a rating."
        bad = self.set_aside.filter(~pl.col("reason").is_in([BLANK, REPEAT]))
        rows = len(self.reviews) + len(bad)
        if len(bad) <= max_bad_share * rows and len(self.reviews):
            return None
        reason = bad["reason"].mode().sort()[0]
        first = bad.filter(reason=reason).row(0, named=True)
        cell = first[reason.split()[0]] or ""  # a reason starts with its column's name
        return (
            f"{len(bad):,} of {rows:,} rows are bad, and data.max_bad_share allows "
            f"{max_bad_share:.0%}. Most often {reason}, as in row {first['row']:,} of "
            f"{first['file']}: {cell[:40]!r}."
        )


def validate(cells: pl.DataFrame, rating_scale: RatingScale) -> Validation:
    blank = pl.all_horizontal(pl.col("title", "text", "rating").is_null())
    # Two anonymous rows that both say "good" are two reviews; one user's are an overlap of exports.
    repeat = pl.col("user").is_not_null() & ~pl.struct(*COLUMNS).is_first_distinct()
    cells = cells.with_columns(
        reason=pl.when(blank).then(pl.lit(BLANK)).when(repeat).then(pl.lit(REPEAT))
    )
    candidates = cells.filter(pl.col("reason").is_null())
    parsed = parse(candidates)
    scale = _plausible_range(parsed["rating"]) if rating_scale == "auto" else rating_scale

    outcomes = check(candidates, parsed, scale)
    reasons = candidates["reason"]
    for outcome in reversed(outcomes):  # a row's reason is the first expectation that it breaks
        reasons = reasons.scatter(outcome.rows, outcome.failure)
    set_aside = pl.concat([cells, candidates.with_columns(reasons)]).drop_nulls("reason")
    return Validation(
        review_table(parsed.filter(reasons.is_null())),
        set_aside.sort("file", "row").select("reason", "file", "row", *COLUMNS),
        outcomes,
    )


def _plausible_range(ratings: pl.Series) -> tuple[float, float]:
    """The narrowest usual range that holds all but a few strays, such as a 55 among stars."""
    values = ratings.drop_nulls().to_numpy()
    if not len(values):
        return 0, USUAL_TOPS[0]
    strays = max(1, STRAY_SHARE * len(values)) if len(values) >= MIN_RATINGS_TO_JUDGE else 0
    sizes = np.abs(values)
    top = next((top for top in USUAL_TOPS if (sizes > top).sum() <= strays), sizes.max())
    # −1 is a usual rating beside 0 and 1, and a mark for "missing" beside stars.
    signed = values.max() <= 1 or (values < 0).sum() > strays
    return -top if signed else 0, top
