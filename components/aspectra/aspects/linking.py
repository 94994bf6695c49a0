"""Finds the term that each opinion is about, by the patterns of its language."""

import numpy as np
import polars as pl

from aspectra.text.syntax import Link, Syntax
from aspectra.text.tokens import changes

REACH = 12  # phrases on each side that a pattern can see
OPINION_LETTERS = ["O", "V", "N"]
SUPPOSED = Link("i[^#,b]*@", -1)  # "if it were good" is no opinion
ANY = Link("@", 0)
SHARED = 0.85  # the part of a link's strength that passes to a term listed beside its own


def link(phrases: pl.DataFrame, syntax: Syntax) -> pl.DataFrame:
    """`opinion` and `term`, as rows of `phrases`, and the `strength` of their link.

    An opinion that has no term, and a term that has no opinion, stand alone beside a null.
    """
    terms = _contexts(phrases, ["T"])
    opinions = _match(_contexts(phrases, OPINION_LETTERS), syntax.links).rename({"row": "opinion"})
    # A word that is only thought to be an opinion needs a close link.
    listed = phrases["prior"].gather(opinions["opinion"]) != 0
    close = listed | (opinions["strength"] >= syntax.loose)
    opinions = opinions.with_columns(term=pl.when(close).then("term"))
    opinions = pl.concat([opinions, _shared(terms, opinions)])
    alone = _match(terms.filter(~pl.col("row").is_in(opinions["term"].implode())), syntax.slots)
    links = pl.concat([opinions, alone.select("strength", term="row")], how="diagonal")
    return links.sort(pl.coalesce("opinion", "term"), "term")


def _match(contexts: pl.DataFrame, links: tuple[Link, ...]) -> pl.DataFrame:
    """For each of the `_contexts`: its `row`, and the first link that fits it."""
    waiting, found = contexts, []
    for pattern, strength, letter in (SUPPOSED, *links, ANY):
        before, after = pattern.split("@")
        fits = pl.all_horizontal(
            pl.col("letter") == ord(letter) if letter else True,
            pl.col("before").str.contains(f"{before}$") if before else True,
            pl.col("after").str.contains(f"^{after}") if after else True,
        )
        waiting = waiting.with_columns(fits=fits)
        term = pl.col("row") + _distance(before, after)
        found.append(waiting.filter("fits").select("row", term=term, strength=float(strength)))
        waiting = waiting.filter(~pl.col("fits"))
    return pl.concat(found).filter(pl.col("strength") >= 0)


def _distance(before: str, after: str) -> pl.Expr:
    """How many phrases on the term stands; negative if before."""
    if "(T)" in before:
        from_term = pl.col("before").str.extract(before.replace("(T)", "(T") + ")$")
        return -from_term.str.len_bytes().cast(pl.Int64)
    if "(T)" in after:
        to_term = pl.col("after").str.extract("^(" + after.replace("(T)", "T)"))
        return to_term.str.len_bytes().cast(pl.Int64)
    return pl.lit(None, pl.Int64)


def _contexts(phrases: pl.DataFrame, wanted: list[str]) -> pl.DataFrame:
    """Each wanted phrase's `row` and `letter`, and the letters `before` and `after` it."""
    sentence = changes("review", "sentence").cum_sum()
    rows = phrases.select("letter", row=pl.int_range(pl.len()), sentence=sentence)
    # One long string, with a # between sentences and a margin of them at both ends.
    place = (rows["row"] + rows["sentence"]).to_numpy() + REACH
    letters = np.full(place.max(initial=0) + REACH + 1, b"#", dtype="S1")
    letters[place] = rows["letter"].to_numpy().view("S1")
    is_wanted = rows["letter"].is_in([ord(letter) for letter in wanted])
    places, text = pl.Series(place).filter(is_wanted), pl.lit(letters.tobytes()).bin
    return rows.filter(is_wanted).select(
        "row",
        "letter",
        before=text.slice(places - REACH, REACH).cast(pl.String),
        after=text.slice(places + 1, REACH).cast(pl.String),
    )


def _shared(terms: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """Links for terms that have none, but are listed with one that has: "good food and wine"."""
    before, after = pl.col("before").str, pl.col("after").str
    listed = before.contains("T,?&d?$") | before.ends_with("T,") & after.contains("^(,T)*,?&T")
    lists = terms.select(term="row", list=(~listed).cum_sum())
    return (
        links.join(lists, "term")
        .drop("term")
        .join(lists.join(links, "term", "anti"), "list")
        .select("opinion", "term", pl.col("strength") * SHARED)
    )
