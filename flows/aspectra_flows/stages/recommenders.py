"""What the stages that train, blend, judge and package the recommenders all load."""

import polars as pl

from aspectra.aspects.opinions import GENERAL
from aspectra.data.split import Part
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.models import RECOMMENDERS
from aspectra.recommend.recommender import Recommender
from aspectra_flows.params import Params
from aspectra_flows.stages.job import BUILD, why_skipped
from aspectra_flows.stages.tables import of_reviews, reviews, scale, scan, table


def trained(params: Params) -> dict[str, Recommender]:
    """The models that the settings name today. A removed one's folder may still be there."""
    names = params["recommend"]["models"]
    return {name: RECOMMENDERS[name].load(BUILD / "train" / name / "model") for name in names}


def feedback(part: Part | None = None, words: bool = False, quotes: bool = False) -> Feedback:
    """The reviews of one part or all, with what was mined from their text.

    Their `words`, and all that it takes to find `quotes`, are large and are left out unless asked.
    """
    rows = reviews(part, text=quotes).with_columns(valence=pl.lit(None, pl.Float64))
    if not why_skipped(BUILD / "label"):
        rows = rows.update(table("label/sentiments").select("review", "valence"), on="review")
    opinions = scan("implicit/opinions")
    if not quotes:
        opinions = opinions.select("review", "aspect", "score").filter(pl.col("aspect") != GENERAL)
    tokens = scan("tokenize/tokens") if words else None
    return Feedback.of(rows, of_reviews(opinions, rows), scale(), tokens)
