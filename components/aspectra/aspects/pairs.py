"""The pairs table, and the rules that fill it for one language."""

from dataclasses import dataclass

import polars as pl

from aspectra.aspects.linking import link
from aspectra.aspects.phrases import phrases, roles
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
        "stem": pl.String(),  # of the opinion word; null with none
        "prior": pl.Float32(),  # the opinion word's, as in the token table
        "weight": pl.Float32(),
        "opinion_start": pl.UInt32(),
        "opinion_end": pl.UInt32(),
    }
)
MIN_CONFIDENCE = 0.2
MIN_LONE_TERMHOOD = 0.6
UNSEEN_TERMHOOD = 0.3


@dataclass(frozen=True)
class Rules(Stored):
    """What one language's corpus has taught the patterns."""

    language: str
    opinions: pl.DataFrame  # stem: opinion words beyond the listed ones
    compounds: pl.DataFrame  # stems: two, joined by a space, that the corpus treats as one
    terms: pl.DataFrame  # head, termhood: how surely a noun is something that people judge, 0 to 1

    @property
    def syntax(self) -> Syntax:
        return LANGUAGES[self.language].syntax

    def roles(self, tokens: pl.DataFrame) -> pl.DataFrame:
        return roles(tokens, self.syntax, self.opinions["stem"], self.compounds["stems"])

    def candidates(self, tokens: pl.DataFrame) -> pl.DataFrame:
        """Every opinion and every term of tokens with roles, linked where a pattern says so.

        Beside the columns of `PAIRS` stand the link's `strength` and the head's `termhood`.
        """
        found = phrases(tokens, self.syntax).with_columns(row=pl.int_range(pl.len()))
        terms = found.filter(letter="T").select(
            "review", "sentence", "clause", "stems",
            term="row", head="stem", term_start="start", term_end="end",
        )  # fmt: skip
        opinions = found.select(
            "review", "sentence", "clause", "stem", "prior", "weight",
            opinion="row", opinion_start="start", opinion_end="end",
        )  # fmt: skip
        links = link(found, self.syntax.links)
        linked = links.join(opinions, "opinion", maintain_order="left").join(
            terms.drop("review", "sentence", "clause"), "term", "left", maintain_order="left"
        )
        lone = terms.join(links, "term", "anti", maintain_order="left")
        return (
            pl.concat([linked, lone], how="diagonal")
            .sort(pl.coalesce("opinion", "term"), "term")
            .join(self.terms, "head", "left", maintain_order="left")
            .with_columns(
                pl.col("strength").fill_null(0),
                pl.col("termhood").fill_null(UNSEEN_TERMHOOD),
                language=pl.lit(self.language),
            )
        )

    def pairs(self, tokens: pl.DataFrame) -> pl.DataFrame:
        """The candidates that survive pruning. An opinion whose term does not is left implicit."""
        termhood = pl.col("termhood")
        sure = (termhood * pl.col("strength") >= MIN_CONFIDENCE) | (termhood >= MIN_LONE_TERMHOOD)
        term = pl.when(sure).then(pl.col("head", "stems", "term_start", "term_end"))
        return (
            self.candidates(self.roles(tokens))
            .with_columns(term)
            .filter(pl.col("head").is_not_null() | (pl.col("prior") != 0))
            .select(PAIRS.names())
        )
