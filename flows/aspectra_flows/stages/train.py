"""Tunes one recommender on the validation rows, and fits it on the training rows."""

import polars as pl

from aspectra.data.split import Part
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.models import RECOMMENDERS
from aspectra.recommend.tuning import tune
from aspectra_flows.stages.job import BUILD, Job, NothingToDo, reviews, scale, table, why_skipped


def run(job: Job) -> str:
    train = feedback("train")
    if why := train.lack():
        raise NothingToDo(why)
    candidates = job.params["recommend"][job.model]
    model = tune(RECOMMENDERS[job.model], candidates, train, reviews("validation"), job.seed)
    model.save(job.out / "model")
    return ", ".join(f"{name} {value}" for name, value in model.chosen.items())


def feedback(part: Part | None = None) -> Feedback:
    """The reviews of one part or all, with what was mined from their text."""
    rows = reviews(part).with_columns(valence=pl.lit(None, pl.Float64))
    if not why_skipped(BUILD / "label"):
        rows = rows.update(table("label/sentiments").select("review", "valence"), on="review")
    return Feedback.of(rows, table("implicit/opinions", part), scale())
