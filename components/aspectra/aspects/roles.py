"""Decides which tokens are terms and which are opinions, and where each phrase begins."""

import polars as pl

from aspectra.text.syntax import Syntax
from aspectra.text.tokens import TAG, begins_phrase, changes, nearby, tagged

WORDS = pl.Schema(
    {
        "stem": pl.String(),
        # An `opinion` word; a `modifier`, which only says what kind ("green tea"); a `term`; or
        # the `whole` that is under review ("hotel").
        "kind": pl.String(),
    }
)
ROLES = pl.Enum([*TAG.categories, "term", "opinion", "owner"])
ROLE = pl.col("role")
IS_TERM, IS_OPINION = ROLE == "term", ROLE == "opinion"


def graded(syntax: Syntax) -> pl.Expr:
    """Whether a degree adverb modifies the token, which marks it as an opinion word."""
    return tagged("degree", at=1 if syntax.head_first else -1) & tagged(*syntax.gradable)


def roles(
    tokens: pl.DataFrame, syntax: Syntax, words: pl.DataFrame, compounds: pl.DataFrame
) -> pl.DataFrame:
    """Add `role` (`term`, `opinion` or else the tag) and `opens`, true where a phrase does.

    `compounds` are the pairs of stems that the corpus treats as one.
    """
    kinds = ("opinion", "modifier", "term", "whole")
    known = words.group_by("stem").agg(
        (pl.col("kind") == k).any().alias(f"known_{k}") for k in kinds
    )
    tokens = tokens.join(known, "stem", "left", maintain_order="left").with_columns(
        pl.col("^known_.*$").fill_null(False),
        joined=begins_phrase(compounds).shift(fill_value=False),
    )
    noun = tagged("noun", "adjective") | tagged("generic") & tagged("noun", at=-1) & pl.col(
        "joined"
    )
    tokens = tokens.with_columns(
        role=pl.when(_opinion(syntax))
        .then(pl.lit("opinion", ROLES))
        .when(noun)
        .then(pl.lit("term", ROLES))
        .otherwise(pl.col("tag").to_physical().cat.to(ROLES))
    )
    if syntax.head_first:
        return _head_and_owner(tokens, syntax.article)
    if syntax.unspaced:
        return _runs(_without_scraps(tokens) if len(words) else tokens)
    adverb_before = nearby(IS_OPINION & tagged("adverb"), -1)  # well made
    return tokens.with_columns(opens=~(_goes_on() & (IS_TERM | adverb_before)))


def _opinion(syntax: Syntax) -> pl.Expr:
    learned = pl.col("known_opinion") & tagged(*syntax.gradable)
    side = -1 if syntax.head_first else 1
    attributive = tagged("noun", at=side) | tagged("adjective", at=side) & tagged(
        "noun", at=2 * side
    )
    classifies = pl.col("known_modifier")
    if not syntax.head_first:
        classifies |= nearby(pl.col("joined"), 1)  # hot dog
    if syntax.unspaced:
        learned &= ~(tagged("noun") & (pl.col("stem").str.len_chars() == 1))  # 香 in 香菜
        classifies |= ~learned
    return (
        (pl.col("prior") != 0)
        | graded(syntax) & ~pl.col("known_term")
        | (tagged("adjective") | learned) & ~(attributive & classifies)
    )


def _goes_on() -> pl.Expr:
    return ~changes("review", "clause", "role")


def _without_scraps(tokens: pl.DataFrame) -> pl.DataFrame:
    """A lone character that is no known term is mostly a scrap of a word the dictionary lacks."""
    lone = IS_TERM & ~nearby(IS_TERM, -1) & ~nearby(IS_TERM, 1)
    scrap = lone & (pl.col("stem").str.len_chars() == 1) & ~pl.col("known_term")
    return tokens.with_columns(role=pl.when(scrap).then(pl.lit("generic", ROLES)).otherwise(ROLE))


def _runs(tokens: pl.DataFrame) -> pl.DataFrame:
    """A run of nouns is one term, as is "X's Y" for a known Y. A run of opinion words is one."""
    last = IS_TERM & pl.col("known_term") & ~nearby(IS_TERM, 1)
    inner = tagged("genitive") & nearby(IS_TERM, -1) & nearby(last, 1)
    tokens = tokens.with_columns(role=pl.when(inner).then(pl.lit("term", ROLES)).otherwise(ROLE))
    return tokens.with_columns(opens=~(_goes_on() & (IS_TERM | IS_OPINION)))


def _head_and_owner(tokens: pl.DataFrame, article: str) -> pl.DataFrame:
    """A term is a noun and its possessive, or two nouns that go together: "service the-rooms".

    Any other owner is passed over, so that "location the-hotel" is about the location.
    """
    definite, known = pl.col("word").str.starts_with(article), pl.col("known_term")
    follows = IS_TERM & _goes_on()
    owner = follows & definite & nearby(known & ~definite, -1)
    second = follows & pl.col("joined") | owner & known & ~pl.col("known_whole")
    attached = pl.col("start") == pl.col("end").shift()
    possessive = tagged("pronoun") & nearby(IS_TERM, -1) & attached
    tokens = tokens.with_columns(opens=~(second & ~nearby(second, -1) | possessive))
    return tokens.with_columns(
        role=pl.when(~pl.col("opens"))
        .then(pl.lit("term", ROLES))
        .when(owner)
        .then(pl.lit("owner", ROLES))
        .otherwise(ROLE)
    )
