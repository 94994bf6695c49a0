"""All that a run found, small enough for a page or a terminal."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from aspectra.bundle import Bundle
from aspectra.evaluate.contest import Leaderboard
from aspectra.report.voice import Voice
from aspectra.storage import Stored

EXAMPLE_ITEMS = 3


@dataclass(frozen=True)
class Findings(Stored):
    synthetic: bool
    counts: dict[str, Any]  # the validation's account of the rows
    languages: dict[str, int]
    voice: Voice
    topics: pl.DataFrame
    leaderboard: Leaderboard
    example: list[dict[str, str]]  # the `user` and `why` of a few recommendations
    unanswered: dict[str, str]


def example(bundle: Bundle, reviews: pl.DataFrame) -> list[dict[str, str]]:
    """The top of one list, for a returning customer with a middling number of reviews."""
    if "recommend" not in bundle.queries:
        return []
    users = reviews.drop_nulls(["user", "item", "rating"]).group_by("user").len()
    returning = users.filter(pl.col("len") > 1).sort("len", "user")["user"]
    lists = bundle.recommend([returning[len(returning) // 2]], EXAMPLE_ITEMS)
    return lists.select("user", "why").to_dicts()
