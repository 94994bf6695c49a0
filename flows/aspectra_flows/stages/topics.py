"""Fits each topic model, and keeps the one with the lowest validation perplexity."""

from typing import get_args

from aspectra.data.split import Part
from aspectra.evaluate.contest import Contest
from aspectra.text.embedding import Embeddings
from aspectra.topics.model import Topics, TopicSettings
from aspectra_flows.stages.job import BUILD, Job
from aspectra_flows.stages.tables import studied


def run(job: Job) -> str:
    settings = TopicSettings(**job.params["topics"])
    embeddings = Embeddings.load(BUILD / "embed/model")
    train, validation, test = (studied(part)[1] for part in get_args(Part))

    models = {
        name: Topics.fit(name, train, embeddings, settings, job.seed) for name in settings.models
    }
    contest = Contest(
        "perplexity",
        validation={name: model.evaluate(validation) for name, model in models.items()},
        test={name: model.evaluate(test) for name, model in models.items()},
    )
    best = models[contest.winner]
    best.save(job.out / "model")
    contest.save(job.out / "contest")
    return f"{len(best.describe())} topics from {contest.winner}"
