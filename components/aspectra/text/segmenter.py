"""What a language must provide, and the steps that languages share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar, Literal, Self

import polars as pl

from aspectra.settings import Section
from aspectra.storage import Stored
from aspectra.text.syntax import Syntax
from aspectra.text.tokens import TAG, changes

SPACE = r"[^\S\n]"  # a line break is a token, because it ends a sentence
LINK = r"https?://\S+|www\.\S+"
MARKUP = r"&#?[a-zA-Z0-9]+;|<br ?/?>"
MARKS = r"[.!?…؟]+|\n|\S"


class TextSettings(Section):
    chinese_engine: Literal["rjieba", "jieba"]
    dictionary: str | None


class Segmenter(Stored, ABC):
    """Cuts one language's text into words, and gives each a stem and a tag."""

    syntax: ClassVar[Syntax]

    @classmethod
    @abstractmethod
    def fit(cls, documents: pl.DataFrame, settings: TextSettings, dictionary: str) -> Self:
        """Learn what helps from this language's training documents, which may be none."""

    @staticmethod
    @abstractmethod
    def key(phrase: str) -> str:
        """The stems of a word or phrase run together, which is how a seed matches a term."""

    @abstractmethod
    def words(self, documents: pl.DataFrame) -> pl.DataFrame:
        """`review`, `start`, `end`, `word`, `stem`, `tag` and `value`, as in `listed_words`."""


def cut(documents: pl.DataFrame, pattern: str) -> pl.DataFrame:
    """`review`, `start`, `end` and `form` of each match. Every non-space must be in some match."""
    matches = pl.col("text").str.extract_all(f"{SPACE}*(?:{pattern})")
    pieces = locate(documents.select("review", form=matches))
    form = pl.col("form").str.strip_chars_start()
    return (
        pieces.with_columns(form)
        .with_columns(pl.col("form").replace("", "\n"))
        .select("review", "end", "form", start=pl.col("end") - pl.col("form").str.len_chars())
    )


def locate(pieces: pl.DataFrame) -> pl.DataFrame:
    """One row a `form`, with its offsets, from lists of forms that add up to each review's text."""
    length = pl.col("form").str.len_chars().cast(pl.Int64)
    before = length.cum_sum() - length
    start = before - pl.when(changes("review")).then(before).forward_fill()
    rows = pieces.filter(pl.col("form").list.len() > 0).explode("form")
    return rows.with_columns(start=start.cast(pl.UInt32), end=(start + length).cast(pl.UInt32))


def per_form(pieces: pl.DataFrame, analyse: Callable[[pl.DataFrame], pl.DataFrame]) -> pl.DataFrame:
    """Analyse each distinct `form` once, and spread the result over its occurrences.

    An analysis may give a form several rows, each with its own `offset` and `length` within it.
    """
    forms = analyse(pieces.select(pl.col("form").unique().sort())).cast({"tag": TAG})
    words = pieces.join(forms, on="form", maintain_order="left_right")
    if "offset" not in forms.columns:
        return words
    start = pl.col("start") + pl.col("offset")
    return words.with_columns(start=start, end=start + pl.col("length"))


def shape_tag(word: pl.Expr) -> pl.Expr:
    """The tag of a token that is not a word, else null."""
    return (
        pl.when(word.str.contains(rf"^(?:{LINK}|{MARKUP}|[^\pL\pN]+)$"))
        .then(pl.lit("punctuation"))
        .when(word.str.contains(r"^\pN"))
        .then(pl.lit("number"))
    )
