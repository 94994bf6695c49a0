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


def given_seeds(settings: AspectSettings, language: str) -> pl.DataFrame:
    """The user's seeds and then the preset's. Empty if the aspects are to be discovered."""
    own = [(aspect, word, "term") for aspect, words in settings.seeds.items() for word in words]
    seeds = _table(own, language)
    if settings.preset == "auto":
        return seeds
    return pl.concat([seeds, preset_seeds(settings.preset, language).join(seeds, "stem", "anti")])


def _table(rows: list[tuple[str, str, str]], language: str) -> pl.DataFrame:
    keyed = [(aspect, LANGUAGES[language].key(word), kind) for aspect, word, kind in rows]
    return pl.DataFrame(keyed, SEEDS, orient="row").unique(
        "stem", keep="first", maintain_order=True
    )
