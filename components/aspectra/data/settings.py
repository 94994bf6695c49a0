"""The `data` block of the settings."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from aspectra.data.table import COLUMNS
from aspectra.errors import suggest
from aspectra.settings import Section

# From a column of the review table to the user's name for it; None ignores that column.
ColumnNames = dict[str, str | None]
RatingScale = tuple[float, float] | Literal["auto"]
DateOrder = Literal["auto", "day_first", "month_first", "year_first"]


class DataSettings(Section):
    source: Annotated[str, Field(min_length=1)]
    columns: ColumnNames
    rating_scale: RatingScale
    date_order: DateOrder
    max_bad_share: Annotated[float, Field(ge=0, le=1)]

    @field_validator("columns")
    @classmethod
    def _are_review_columns(cls, columns: ColumnNames) -> ColumnNames:
        for name in columns:
            if name not in COLUMNS:
                raise ValueError(f"the review table has no column {name}. {suggest(name, COLUMNS)}")
        return columns

    @field_validator("rating_scale")
    @classmethod
    def _rises(cls, scale: RatingScale) -> RatingScale:
        if scale != "auto" and scale[0] >= scale[1]:
            raise ValueError("give the lowest rating first, as in [1, 5].")
        return scale
