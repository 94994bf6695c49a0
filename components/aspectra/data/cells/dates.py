"""Dates as people write them. Day and month are never guessed."""

from datetime import date

import polars as pl

from aspectra.data import words
from aspectra.data.settings import DateOrder
from aspectra.errors import InputError

MONTHS = words.numbered("months")
MONTH = rf"(?:^|\PL)({'|'.join(MONTHS)})(?:\PL|$)"
CLOCK = (
    r"(?<half>上午|下午)?\s*(?<hour>\d{1,2}):(?<minute>\d\d)(?::(?<second>\d\d(?:\.\d+)?))?\s*"
    r"(?<suffix>(?:[ap]\.?m|ص|م)\b)?\.?\s*(?:utc|gmt)?"
    r"(?:(?<sign>[+-])(?<hours>\d\d?):?(?<minutes>\d\d)?\b)?"
)
RELATIVE = r"\bago\b|yesterday|today|前|昨天|今天|منذ|قبل"
# Where the year, the month and the day stand among three numbers.
ORDERS = {"day_first": (2, 1, 0), "month_first": (2, 0, 1), "year_first": (0, 1, 2)}


class OpenOrder(InputError):
    """Neither the dates of a file nor the settings say which number is the day."""


def written_times(rows: pl.DataFrame, order: DateOrder) -> pl.Series:
    """The time of each row, which has a `cell`, its plain `text` and its `file`."""
    text = pl.when(~pl.col("text").str.contains(RELATIVE)).then("text")
    rest = pl.col("rest")
    parts = rows.with_columns(
        clock=text.str.extract_groups(CLOCK), rest=text.str.replace(CLOCK, " ")
    ).with_columns(
        month=rest.str.extract(MONTH).replace(MONTHS), numbers=rest.str.extract_all("[0-9]+")
    )
    parts = parts.with_columns(plain=_plain_day(), **{name: _day_in(name) for name in ORDERS})
    open_rows = parts.filter(pl.any_horizontal(pl.col(*ORDERS).is_not_null()))
    files = open_rows.group_by("file", maintain_order=True)
    orders = {file: _order(dates, order) for (file,), dates in files}
    days = (
        pl.when(pl.col("file").is_in([f for f in orders if orders[f] == name])).then(name)
        for name in set(orders.values())
    )
    day = pl.coalesce("plain", *days).cast(pl.Datetime("us"))
    return parts.select(day + _since_midnight(pl.col("clock"))).to_series()


def _numbers() -> list[pl.Expr]:
    return [pl.col("numbers").list.get(place, null_on_oob=True) for place in range(3)]


def _date(year: pl.Expr, month: pl.Expr, day: pl.Expr | int) -> pl.Expr:
    """A year of two digits is in the past or the next year, and not before 1990."""
    short = year.cast(pl.Int32, strict=False)
    near = pl.when(short >= 90).then(short + 1900).when(short + 1999 <= date.today().year)
    length = year.str.len_chars()
    full = pl.when(length == 4).then(short).when(length == 2).then(near.then(short + 2000))
    return pl.concat_str(full, month, day, separator="-").str.to_date("%Y-%m-%d", strict=False)


def _plain_day() -> pl.Expr:
    """Dates that name their month or start with a whole year. A month alone is its first day."""
    first, second, third = _numbers()
    month, count = pl.col("month"), pl.col("numbers").list.len()
    from_year = first.str.len_chars() == 4
    named = (
        pl.when(from_year & (count <= 2))
        .then(_date(first, month, second.fill_null("1")))
        .when(count == 2)
        .then(_date(second, month, first))
    )
    numbered = from_year & (count <= 3) & ~pl.col("rest").str.contains(r"^\d+[.,]\d+$")
    return (
        pl.when(month.is_not_null())
        .then(named)
        .when(numbered)
        .then(_date(first, second, third.fill_null("1")))
    )


def _day_in(order: str) -> pl.Expr:
    numbers = _numbers()
    three = pl.col("month").is_null() & (pl.col("numbers").list.len() == 3)
    fits = three & (numbers[0].str.len_chars() <= 2)
    if order != "year_first":
        fits &= ~pl.col("rest").str.contains("年")
    return pl.when(fits).then(_date(*(numbers[place] for place in ORDERS[order])))


def _order(dates: pl.DataFrame, setting: DateOrder) -> str:
    """The one order in which all of a file's dates exist, or else the one that was set."""
    possible = [name for name in ORDERS if not dates[name].has_nulls()]
    if setting != "auto" and (setting in possible or len(possible) != 1):
        return setting
    candidates = possible or [name for name in ORDERS if dates[name].count()]
    first = pl.col(candidates[0])
    unsure = dates.filter(pl.any_horizontal(pl.col(candidates).ne_missing(first)))
    if unsure.is_empty():
        return candidates[0]
    fault = "could be in more than one order" if possible else "are not all in one order"
    raise OpenOrder(
        f"The dates of {unsure['file'][0]}, such as {unsure['cell'][0][:40]!r}, {fault}. Say which "
        f"is meant: {' or '.join(f'--set data.date_order={name}' for name in candidates)}."
    )


def _since_midnight(clock: pl.Expr) -> pl.Expr:
    hour, minute, second, hours, minutes = (
        clock.struct[name].cast(pl.Float64, strict=False).fill_null(0)
        for name in ("hour", "minute", "second", "hours", "minutes")
    )
    half = pl.coalesce(clock.struct["half"], clock.struct["suffix"])
    afternoon = half.str.contains("^(p|م|下午)")
    hour_of_day = (
        pl.when(half.is_null() | (hour > 12)).then(hour).otherwise(hour % 12 + 12 * afternoon)
    )
    zone = (60 * hours + minutes) * pl.when(clock.struct["sign"] == "-").then(-1).otherwise(1)
    seconds = 3600 * hour_of_day + 60 * (minute - zone) + second
    real = (hour < 24) & (minute < 60) & (second < 61)
    return pl.when(real).then(pl.duration(microseconds=(seconds * 1e6).round().cast(pl.Int64)))
