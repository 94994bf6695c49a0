"""Aspects' names and the words that seed them, from a preset or from the user."""

from typing import get_args

import polars as pl

from aspectra.aspects.settings import AspectSettings, Preset
from aspectra.text.tokenizer import LANGUAGES
from aspectra.text.wordlists import sections

PRESETS: tuple[str, ...] = get_args(Preset)
SEEDS = pl.Schema(
    {
        "aspect": pl.String(),
        "stem": pl.String(),
        # `term` names the aspect. `cues` points at it where no term does, and `always` even
        # where one does: "cheap wine" is about the price.
        "kind": pl.String(),
    }
)


def preset_seeds(preset: str, language: str) -> pl.DataFrame:
    rows = []
    for heading, words in sections(f"{language}/presets/{preset}.txt").items():
        aspect, _, kind = heading.partition(" ")
        rows += [(aspect, word, kind or "term") for word in words]
    return _table(rows, language)


def nearest_preset(tokens: pl.DataFrame) -> str:
    """The preset whose seeds the corpus uses most."""
    counts = tokens.group_by("language", "stem").len()

    def uses(preset: str) -> float:
        seeds = pl.concat(
            preset_seeds(preset, code).with_columns(language=pl.lit(code)) for code in LANGUAGES
        )
        return float(counts.join(seeds, ["language", "stem"])["len"].sum())

    return max(PRESETS, key=uses)


def given_seeds(settings: AspectSettings, language: str) -> pl.DataFrame:
    """The user's seeds and then the preset's. Empty if the aspects are to be discovered."""
    own = [(aspect, word, "term") for aspect, words in settings.seeds.items() for word in words]
    presets = [] if settings.preset == "auto" else [preset_seeds(settings.preset, language)]
    return merge(_table(own, language), *presets)


def annotated_seeds(terms: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """Seeds with their `language`: the heads of annotated terms, under their usual aspect first."""
    found = pairs.select("review", "language", "term_start", "term_end", stem="head").unique()
    return (
        terms.drop_nulls("aspect")
        .join(found, ["review", "term_start", "term_end"])
        .group_by("language", "aspect", "stem")
        .len()
        .sort("len", "aspect", "stem", descending=True)
        .select("language", "aspect", "stem", kind=pl.lit("term"))
    )


def merge(*tables: pl.DataFrame) -> pl.DataFrame:
    """All the seeds, where the first to name a stem keeps it."""
    return pl.concat(tables).unique("stem", keep="first", maintain_order=True)


def _table(rows: list[tuple[str, str, str]], language: str) -> pl.DataFrame:
    keyed = [(aspect, LANGUAGES[language].key(word), kind) for aspect, word, kind in rows]
    return merge(pl.DataFrame(keyed, SEEDS, orient="row"))
