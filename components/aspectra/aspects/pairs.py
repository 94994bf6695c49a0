"""The pairs table, and the rules that fill it for one language."""

from dataclasses import dataclass

import polars as pl

from aspectra.aspects.linking import link
from aspectra.aspects.phrases import phrases
from aspectra.aspects.roles import roles
from aspectra.storage import Stored
from aspectra.text.syntax import Syntax
from aspectra.text.tokenizer import LANGUAGES

PAIRS = pl.Schema(
    {
        "review": pl.UInt32(),
        "language": pl.String(),
        "sentence": pl.UInt32(),
        "clause": pl.UInt32(),  # the opinion's, or else the term's
        "head": pl.String(),  # the stem of the term's main word; null with no term
        "stems": pl.List(pl.String()),  # all of the term's
        "term_start": pl.UInt32(),
        "term_end": pl.UInt32(),
        "strength": pl.Float64(),  # of the link
        "stem": pl.String(),  # of the opinion word; null with none
        "prior": pl.Float32(),  # the opinion word's, as in the token table
        "weight": pl.Float32(),
        "opinion_start": pl.UInt32(),
        "opinion_end": pl.UInt32(),
    }
)
TERM = ("head", "stems", "term_start", "term_end")
HAS_TERM, HAS_OPINION = pl.col("head").is_not_null(), pl.col("stem").is_not_null()
TERMS = pl.Schema(
    {
        "head": pl.String(),
        "termhood": pl.Float64(),  # how much a noun is something that people judge, 0 to 1
    }
)
UNSEEN_TERMHOOD = 0.3


@dataclass(frozen=True)
class Rules(Stored):
    """What one language's corpus has taught the patterns."""

    language: str
    compounds: pl.DataFrame  # first, second: stems that the corpus treats as one
    words: pl.DataFrame  # WORDS
    terms: pl.DataFrame  # TERMS

    @property
    def syntax(self) -> Syntax:
        return LANGUAGES[self.language].syntax

    def roles(self, tokens: pl.DataFrame) -> pl.DataFrame:
        return roles(tokens, self.syntax, self.words, self.compounds)

    def candidates(self, tokens: pl.DataFrame) -> pl.DataFrame:
        """Every opinion and term of tokens with roles: the columns of `PAIRS`, and `termhood`."""
        found = phrases(tokens, self.syntax)
        links = link(found, self.syntax)
        term, opinion = links["term"], links["opinion"]
        place = opinion.fill_null(term)
        table = found.select(
            pl.col("review", "sentence", "clause").gather(place),
            pl.col("stem", "prior", "weight").gather(opinion),
            pl.col("start", "end").gather(opinion).name.prefix("opinion_"),
            pl.col("start", "end").gather(term).name.prefix("term_"),
            head=pl.col("stem").gather(term),
            stems=pl.col("stems").gather(term),
            strength=links["strength"],
        )
        return table.join(self.terms, "head", "left", maintain_order="left").with_columns(
            pl.col("termhood").fill_null(UNSEEN_TERMHOOD), language=pl.lit(self.language)
        )


def prune(candidates: pl.DataFrame) -> pl.DataFrame:
    """The weaker its best link, the more termhood a term needs, or its opinions are implicit."""
    sure = pl.col("termhood") + pl.col("strength").max().over("review", "term_start") >= 1
    return candidates.with_columns(pl.when(sure).then(pl.col(TERM))).filter(HAS_TERM | HAS_OPINION)
