"""Tunes one recommender on the validation rows, and fits it on the training rows."""

from aspectra.recommend.models import RECOMMENDERS
from aspectra.recommend.tuning import tune
from aspectra_flows.stages.job import Job, NothingToDo
from aspectra_flows.stages.recommenders import feedback
from aspectra_flows.stages.tables import reviews


def run(job: Job) -> str:
    train = feedback("train")
    if why := train.lack():
        raise NothingToDo(why)
    candidates = job.params["recommend"][job.model]
    model = tune(RECOMMENDERS[job.model], candidates, train, reviews("validation"), job.seed)
    model.save(job.out / "model")
    return ", ".join(f"{name} {value}" for name, value in model.chosen.items())
