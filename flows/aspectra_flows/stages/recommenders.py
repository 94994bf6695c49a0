"""What the stages that train, blend, judge and package the recommenders all load."""

import polars as pl

from aspectra.data.split import Part
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.models import RECOMMENDERS
from aspectra.recommend.recommender import Recommender
from aspectra_flows.params import Params
from aspectra_flows.stages.job import BUILD, reviews, scale, table, why_skipped


def trained(params: Params) -> dict[str, Recommender]:
    """The models that the settings name today. A removed one's folder may still be there."""
    names = params["recommend"]["models"]
    return {name: RECOMMENDERS[name].load(BUILD / "train" / name / "model") for name in names}


def feedback(part: Part | None = None, words: bool = False) -> Feedback:
    """The reviews of one part or all, with what was mined from their text."""
    rows = reviews(part).with_columns(valence=pl.lit(None, pl.Float64))
    if not why_skipped(BUILD / "label"):
        rows = rows.update(table("label/sentiments").select("review", "valence"), on="review")
    tokens = pl.scan_parquet(BUILD / "tokenize/tokens.parquet") if words else None
    return Feedback.of(rows, table("implicit/opinions", part), scale(), tokens)
