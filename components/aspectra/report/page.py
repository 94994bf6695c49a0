"""The findings as one HTML file, with no script and nothing fetched."""

from dataclasses import dataclass
from datetime import date
from typing import Any

import polars as pl
from jinja2 import Environment, PackageLoader, StrictUndefined

from aspectra.evaluate.labels import METRICS, TASKS, figure
from aspectra.report.findings import Findings

LANGUAGES = {"en": "English", "zh": "Chinese", "ar": "Arabic", "other": "Other languages"}
MIN_VOICES = 5  # a share of fewer opinions is noise
GRID_ASPECTS = 8
TOPICS = 12  # of each language


@dataclass(frozen=True)
class Trend:
    """One aspect's bars: for each month, its praise and complaints."""

    aspect: str
    months: list[tuple[date, int, int]]
    peak: int


def render(findings: Findings) -> str:
    pages = Environment(
        loader=PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {"count": "{:,}".format, "percent": "{:.0%}".format, "figure": figure}
    voice = findings.voice
    aspects = voice.aspects.with_columns(share=_share()).to_dicts()
    leading = [aspect["aspect"] for aspect in aspects[:GRID_ASPECTS]]
    topics = findings.topics.filter(pl.int_range(pl.len()).over("language") < TOPICS)
    return pages.get_template("report.html").render(
        findings=findings,
        aspects=aspects,
        quotes=voice.quotes.rows_by_key(["aspect", "polarity"], named=True),
        leading=leading,
        grid=_grid(voice.items),
        trends=_trends(voice.months, leading),
        topics=topics.rows_by_key("language", named=True),
        LANGUAGES=LANGUAGES,
        METRICS=METRICS,
        TASKS=TASKS,
        MIN_VOICES=MIN_VOICES,
    )


def _share() -> pl.Expr:
    """The share of praise among praise and complaints, where there are enough of them."""
    voices = pl.col("praise") + pl.col("complaints")
    return pl.when(voices >= MIN_VOICES).then(pl.col("praise") / voices)


def _grid(items: pl.DataFrame) -> list[dict[str, Any]]:
    rows = items.with_columns(share=_share()).rows_by_key("item", named=True).values()
    return [cells[0] | {"cells": {cell["aspect"]: cell for cell in cells}} for cells in rows]


def _trends(months: pl.DataFrame, aspects: list[str]) -> list[Trend]:
    if months["month"].n_unique() < 2:
        return []
    month = pl.col("month")
    calendar = months.select(month=pl.date_range(month.min(), month.max(), "1mo"))
    trends = []
    for aspect in aspects:
        counts = calendar.join(
            months.filter(aspect=aspect), on="month", how="left", maintain_order="left"
        )
        rows = counts.select("month", "praise", "complaints").fill_null(0).rows()
        trends.append(Trend(aspect, rows, max(1, *(max(row[1:]) for row in rows))))
    return trends
