"""What the stages that train, blend, judge and package the recommenders all load."""

import polars as pl

from aspectra.aspects.opinions import GENERAL
from aspectra.data.split import Part
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.models import RECOMMENDERS
from aspectra.recommend.quotes import quotes
from aspectra.recommend.recommender import Recommender
from aspectra_flows.params import Params
from aspectra_flows.stages.job import BUILD, why_skipped
from aspectra_flows.stages.tables import REVIEWS, files, of_reviews, reviews, scale, scan, table

SHARD_REVIEWS = 150_000


def trained(params: Params) -> dict[str, Recommender]:
    """The models that the settings name today. A removed one's folder may still be there."""
    names = params["recommend"]["models"]
    return {name: RECOMMENDERS[name].load(BUILD / "train" / name / "model") for name in names}


def feedback(part: Part | None = None, words: bool = False) -> Feedback:
    """The reviews of one part or all, with what was mined from their text, but not the text.

    Their `words` are large, and are left out unless asked.
    """
    rows = reviews(part).with_columns(valence=pl.lit(None, pl.Float64))
    if not why_skipped(BUILD / "label"):
        rows = rows.update(table("label/sentiments").select("review", "valence"), on="review")
    opinions = scan("implicit/opinions").select("review", "aspect", "score")
    named = of_reviews(opinions.filter(pl.col("aspect") != GENERAL), rows)
    columns = ["review", "stem", "word", "stop"]
    partitions = files("tokenize/tokens") if words else []
    tokens = (pl.read_parquet(path, columns=columns, glob=False) for path in partitions)
    return Feedback.of(rows, named, scale(), tokens)


def quoted(everything: Feedback) -> pl.DataFrame:
    """The `quotes` of all items, found for some items at a time."""
    shards = 1 + len(everything.reviews) // SHARD_REVIEWS
    shard = pl.col("item").rank("dense") % shards
    found = []
    for number in range(shards):
        rows = of_reviews(scan(REVIEWS), everything.reviews.filter(shard == number))
        found.append(
            quotes(Feedback.of(rows, of_reviews(scan("implicit/opinions"), rows), scale()))
        )
    return pl.concat(found)
