"""Arabic words, with each clitic as a token of its own."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import polars as pl

from aspectra.text.ar.morphology import SILENT, Morphology, normalise, stem
from aspectra.text.ar.syntax import SYNTAX
from aspectra.text.segmenter import (
    LINK,
    MARKS,
    MARKUP,
    Segmenter,
    TextSettings,
    cut,
    per_form,
    shape_tag,
)
from aspectra.text.syntax import Syntax
from aspectra.text.tokens import CONTENT_TAGS
from aspectra.text.wordlists import listed_words

WORD = r"\pL[\pL\pM]*"
PATTERN = "|".join([LINK, MARKUP, r"\d+(?:[.,:/]\d+)*", WORD, MARKS])
ANALYSIS = pl.Schema(
    {
        "form": pl.String(),
        "offset": pl.UInt32(),
        "length": pl.UInt32(),
        "word": pl.String(),
        "stem": pl.String(),
        "tag": pl.String(),
        "guess": pl.String(),
        "value": pl.Float32(),
    }
)


@dataclass(frozen=True)
class Arabic(Segmenter):
    counts: pl.DataFrame  # word, count: the corpus's normalised forms, clitics and all

    syntax: ClassVar[Syntax] = SYNTAX

    @classmethod
    def fit(cls, documents: pl.DataFrame, settings: TextSettings, dictionary: str) -> Self:
        forms = documents.select(pl.col("text").str.extract_all(WORD).explode().drop_nulls())
        counts: Counter[str] = Counter()
        for form, count in forms["text"].value_counts().iter_rows():
            counts[re.sub("^(و?ب?ال|و?لل)", "ال", normalise(form))] += count
        schema = {"word": pl.String, "count": pl.UInt32}
        return cls(pl.DataFrame(sorted(counts.items()), schema, orient="row"))

    @staticmethod
    def key(phrase: str) -> str:
        return "".join(stem(normalise(word)) for word in phrase.split())

    def words(self, documents: pl.DataFrame) -> pl.DataFrame:
        return per_form(cut(documents, PATTERN), self._analyse)

    @cached_property
    def _morphology(self) -> Morphology:
        listed = listed_words("ar")
        polar = listed.filter(pl.col("tag").is_in(CONTENT_TAGS), pl.col("value") != 0)
        return Morphology(
            dict(self.counts.iter_rows()),
            {word: tag for word, tag, _ in listed.iter_rows()},
            {stem(word): tag for word, tag, _ in polar.iter_rows()},
        )

    def _analyse(self, forms: pl.DataFrame) -> pl.DataFrame:
        morphology, listed = self._morphology, listed_words("ar")
        values = {word: value for word, _, value in listed.iter_rows()}
        polarity = {stem(w): v for w, tag, v in listed.iter_rows() if v and tag in CONTENT_TAGS}
        rows = []
        for form in forms["form"]:
            parts = morphology.split(form)
            offsets = _offsets(form, [part.letters for part in parts])
            for (word, _, tag), start, end in zip(parts, offsets, offsets[1:], strict=False):
                tag = tag or morphology.listed.get(word)
                value = values.get(word, polarity.get(stem(word), 0.0))
                guess = morphology.tag(word)
                rows.append((form, start, end - start, word, stem(word), tag, guess, value))
        tags = pl.coalesce("tag", shape_tag(pl.col("word")), "guess")
        return pl.DataFrame(rows, ANALYSIS, orient="row").with_columns(tag=tags)


def _offsets(form: str, letters: list[int]) -> list[int]:
    """Where in the written form each part starts, and where the last one ends."""
    if len(letters) == 1:
        return [0, len(form)]
    sounded = [match.start() for match in re.finditer(r"(.)(\1{2,})?", SILENT.sub("\n", form))]
    starts = [sounded[min(sum(letters[:n]), len(sounded) - 1)] for n in range(1, len(letters))]
    return [0, *starts, len(form)]
