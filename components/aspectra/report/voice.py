"""What customers praise and complain about: by aspect, by item and by month, with quotes."""

from dataclasses import dataclass
from typing import Self

import polars as pl

from aspectra.data.scale import Scale
from aspectra.data.table import documents
from aspectra.storage import Stored

ASPECTS = 12  # the most discussed of each are shown
ITEMS = 20
MONTHS = 36
QUOTES = 2  # for each aspect and polarity
TERMS = 6
MAX_SEARCHED = 50_000  # reviews, for quotes
QUOTE_BYTES = 80  # the length that reads best. Bytes, since a Chinese character says more

POLARITY = pl.col("polarity")
# Reviews are counted, not opinions, so that one long rant is one voice.
VOICES = {
    "reviews": pl.col("review").n_unique(),
    "praise": pl.col("review").filter(POLARITY == "positive").n_unique(),
    "complaints": pl.col("review").filter(POLARITY == "negative").n_unique(),
}


@dataclass(frozen=True)
class Voice(Stored):
    """Each table but `quotes` also has the counts `reviews`, `praise` and `complaints`."""

    aspects: pl.DataFrame  # aspect, terms; most discussed first
    quotes: pl.DataFrame  # aspect, polarity, and a sentence as before, term and after
    items: pl.DataFrame  # item, name, rating, total, aspect; most reviewed first
    months: pl.DataFrame  # month, aspect

    @classmethod
    def of(cls, reviews: pl.LazyFrame, opinions: pl.LazyFrame, scale: Scale) -> Self:
        facts = reviews.select("review", "item", "item_name", "rating", "time").collect()
        said = opinions.select("review", "aspect", "polarity").unique().collect()
        named = said.filter(pl.col("aspect") != "general")
        aspects = _aspects(named if len(named) else said, opinions)
        shown = pl.col("aspect").is_in(aspects["aspect"].implode())
        said = said.filter(shown)

        searched = pl.col("review") % (1 + len(facts) // MAX_SEARCHED) == 0
        some = (
            reviews.filter(searched).with_columns(signed=scale.signed(pl.col("rating"))).collect()
        )
        quotes = _quotes(opinions.filter(shown, searched).collect(), some)
        return cls(aspects, quotes, _items(said, facts), _months(said, facts))


def _aspects(said: pl.DataFrame, opinions: pl.LazyFrame) -> pl.DataFrame:
    terms = (
        opinions.drop_nulls("term")
        .group_by("aspect", pl.col("term").str.to_lowercase())
        .len()
        .collect()
        .sort("len", "term", descending=[True, False])
        .group_by("aspect")
        .agg(terms=pl.col("term").head(TERMS))
    )
    return (
        said.group_by("aspect")
        .agg(**VOICES)
        .join(terms, on="aspect", how="left")
        .with_columns(pl.col("terms").fill_null([]))
        .sort("reviews", "aspect", descending=[True, False])
        .head(ASPECTS)
    )


def _quotes(said: pl.DataFrame, reviews: pl.DataFrame) -> pl.DataFrame:
    """Typical sentences: on the commonest terms, of one mind, and borne out by their rating."""
    group = ["aspect", "polarity"]
    start, end = pl.col("sentence_start"), pl.col("sentence_end")

    def cut(start: pl.Expr, end: pl.Expr) -> pl.Expr:
        return pl.col("text").str.slice(start, end - start)

    candidates = (
        said.filter(POLARITY.n_unique().over("review", "sentence") == 1)
        .filter(POLARITY != "neutral", pl.col("term").is_not_null())
        .filter(pl.col("term_start") >= start, pl.col("term_end") <= end)
        .join(reviews.select("review", "signed"), on="review")
        .with_columns(word=pl.col("term").str.to_lowercase())
        .with_columns(
            borne_out=(pl.col("signed") * pl.col("score") > 0).fill_null(False),
            common=pl.len().over(*group, "word"),
        )
        .filter(pl.col("common").rank("dense", descending=True).over(group) <= TERMS)
        .join(documents(reviews), on="review")
        .with_columns(
            before=cut(start, pl.col("term_start")).str.strip_chars_start(),
            after=cut(pl.col("term_end"), end).str.strip_chars_end(),
            misfit=(cut(start, end).str.len_bytes() / QUOTE_BYTES).log().abs()
            - pl.col("score").abs(),
        )
    )
    return (
        candidates.sort(
            ["borne_out", "common", "misfit", "review", "term_start"],
            descending=[True, True, False, False, False],
        )
        .unique([*group, "word"], keep="first", maintain_order=True)
        .unique(["review", "sentence"], keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over(group) < QUOTES)
        .select(*group, "before", "term", "after")
    )


def _items(said: pl.DataFrame, reviews: pl.DataFrame) -> pl.DataFrame:
    items = (
        reviews.drop_nulls("item")
        .sort("time", maintain_order=True)  # an item goes by its latest name, as in lists
        .group_by("item")
        .agg("rating", name=pl.col("item_name").drop_nulls().last(), total=pl.len())
        .with_columns(pl.col("rating").list.mean(), name=pl.coalesce("name", "item"))
        .sort("total", "item", descending=[True, False])
        .head(ITEMS)
    )
    theirs = reviews.join(items, on="item", how="semi").select("review", "item")
    voices = said.join(theirs, on="review").group_by("item", "aspect").agg(**VOICES)
    return items.join(voices, on="item").sort(-pl.col("total").cast(pl.Int64), "item", "aspect")


def _months(said: pl.DataFrame, reviews: pl.DataFrame) -> pl.DataFrame:
    dated = reviews.drop_nulls("time").select(
        "review", month=pl.col("time").dt.date().dt.month_start()
    )
    recent = dated.filter(pl.col("month") > pl.col("month").max().dt.offset_by(f"-{MONTHS}mo"))
    voices = said.join(recent, on="review").group_by("month", "aspect").agg(**VOICES)
    return voices.sort("month", "aspect")
