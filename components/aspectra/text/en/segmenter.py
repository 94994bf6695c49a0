"""English words."""

import re
from dataclasses import dataclass
from functools import cache
from typing import ClassVar, Self

import polars as pl
import Stemmer

from aspectra.text.en import spelling, tagging
from aspectra.text.en.syntax import SYNTAX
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
from aspectra.text.wordlists import listed_words

EDGE = r"(?-u:\b)"
APOSTROPHE = "['’`]"
LISTED_COUNT = 20  # our own words count as common, even in a corpus that lacks them


@dataclass(frozen=True)
class English(Segmenter):
    counts: pl.DataFrame  # word, count: the corpus's spelling

    syntax: ClassVar[Syntax] = SYNTAX

    @classmethod
    def fit(cls, documents: pl.DataFrame, settings: TextSettings, dictionary: str) -> Self:
        words = pl.col("text").str.to_lowercase().str.extract_all(r"\pL+").alias("word")
        counts = documents.lazy().select(words).explode("word").group_by("word").len("count")
        return cls(counts.filter(pl.col("count") > 1).drop_nulls().sort("word").collect())

    @staticmethod
    def key(phrase: str) -> str:
        return str(_stems(pl.Series([phrase.lower()])).item())

    def words(self, documents: pl.DataFrame) -> pl.DataFrame:
        return tagging.retag(per_form(cut(documents, _pattern()), self._analyse))

    def _analyse(self, forms: pl.DataFrame) -> pl.DataFrame:
        word, listed = pl.col("word"), listed_words("en")
        forms = self._correct(forms.with_columns(word=_normalise(pl.col("form"))))
        forms = (
            forms.with_columns(stem=_stems(forms["word"]))
            .join(listed, on="word", how="left")
            .join(tagging.lexicon().rename({"tag": "usual"}), on="word", how="left")
            .with_columns(tag=pl.coalesce("tag", shape_tag(word), "usual", tagging.guess(word)))
            .join(_inflections(), on=["stem", "tag"], how="left")
        )
        return forms.select("form", "word", "stem", "tag", pl.coalesce("value", "value_right", 0))

    def _correct(self, forms: pl.DataFrame) -> pl.DataFrame:
        word, listed = pl.col("word"), listed_words("en")
        known = pl.concat(
            [self.counts, listed.select("word", count=pl.lit(LISTED_COUNT, pl.UInt32))]
        )
        unknown = (
            forms.select(word.unique())
            .filter(word.str.contains("^[a-z]+$"))
            .join(pl.concat([tagging.lexicon(), listed.drop("value")]), on="word", how="anti")
            .filter(~word.str.strip_suffix("s").is_in(tagging.lexicon()["word"].implode()))
            .join(self.counts, on="word", how="left")
            .with_columns(pl.col("count").fill_null(1))
        )
        common = known.filter(pl.col("count") >= spelling.MIN_RATIO)
        corrected = forms.join(spelling.corrections(unknown, common), on="word", how="left")
        return corrected.select("form", word=pl.coalesce("correction", "word"))


@cache
def _pattern() -> str:
    """One token. Text that was tokenized before has spaces in "did n't", so those are allowed."""
    phrases = sorted((w for w in listed_words("en")["word"] if " " in w), key=lambda w: -len(w))
    phrase = "|".join("(?: |-| - )".join(map(re.escape, words.split())) for words in phrases)
    return "|".join(
        [
            LINK,
            MARKUP,
            rf"(?i-u:{phrase}){EDGE}",
            rf"[a-zA-Z]+ ?[nN] ?{APOSTROPHE} ?[tT]{EDGE}",
            rf"{APOSTROPHE} ?(?i-u:s|re|ve|ll|d|m){EDGE}",
            r"(?i-u:mrs?|dr|st|vs|e\.g|i\.e)\.",
            r"\d+(?:[.,:/]\d+)+",
            r"\w+(?:-\w+)*",
            "--+",
            MARKS,
        ]
    )


def _normalise(form: pl.Expr) -> pl.Expr:
    word = form.str.to_lowercase().str.replace_all(f" ?{APOSTROPHE} ?", "'")
    word = word.str.replace(" n't$", "n't")
    spaced = word.str.replace_all(" ?- ?", " ")
    return pl.when(spaced.is_in(listed_words("en")["word"].implode())).then(spaced).otherwise(word)


def _stems(words: pl.Series) -> pl.Series:
    """A listed phrase, which is one token, has its words' stems run together."""
    stem = Stemmer.Stemmer("english", 0).stemWords  # with no cache, since the words are distinct
    return pl.Series(["".join(stem(word.split())) or word for word in words], dtype=pl.String)


@cache
def _inflections() -> pl.DataFrame:
    """Polarity by stem and tag, so that "loved" follows "love", and "rudely" "rude"."""
    polar = listed_words("en").filter(pl.col("tag") != "degree", pl.col("value") != 0)
    polar = polar.select("tag", "value", stem=_stems(polar["word"]))
    adverbs = polar.filter(tag="adjective").with_columns(tag=pl.lit("adverb"))
    return pl.concat([polar, adverbs]).unique(["stem", "tag"], keep="first")
