"""Fits one sentiment classifier on the training reviews, and labels the others with it."""

import polars as pl

from aspectra.sentiment.folds import out_of_fold
from aspectra.sentiment.labels import Labeller
from aspectra.sentiment.models import CLASSIFIERS, SentimentSettings
from aspectra_flows.stages.job import Job, NothingToDo
from aspectra_flows.stages.partitions import each_partition
from aspectra_flows.stages.tables import reviews, save_table, scale, studied

NO_TEXT = "No training review has text in English, Chinese or Arabic."
FEW_LABELS = 300  # fewer validation labels are too few to choose a classifier by


def run(job: Job) -> str:
    kind, settings = CLASSIFIERS[job.model], SentimentSettings(**job.params["sentiment"])
    train = studied("train")
    if train[0].is_empty():
        raise NothingToDo(NO_TEXT)
    labeller = Labeller.fit(train[0], scale())
    labels = labeller.labels(*train)

    model = kind.fit(*train, labels, settings, job.seed)
    held_out = reviews().filter(pl.col("part") != "train")
    sentiments = list(each_partition(job, model.classify, "tokenize/tokens", only=held_out))
    if len(labeller.labels(*studied("validation"))) < FEW_LABELS and not kind.costly:
        sentiments.append(out_of_fold(kind, *train, labels, settings, job.seed))

    model.save(job.out / "model")
    save_table(pl.concat(sentiments), job.out / "sentiments.parquet")
    return f"{len(labeller.classes)} classes, from {len(labels):,} {labeller.source} labels"
