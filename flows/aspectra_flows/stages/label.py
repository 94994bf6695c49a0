"""Picks the best classifier, and labels every review with a model that did not learn from it."""

import polars as pl

from aspectra.evaluate.contest import Contest
from aspectra.evaluate.held_out import rated
from aspectra.evaluate.metrics import Metrics, classification_metrics
from aspectra.sentiment.folds import out_of_fold
from aspectra.sentiment.labels import Labeller
from aspectra.sentiment.models import CLASSIFIERS, SentimentSettings
from aspectra_flows.stages.job import BUILD, Job, NothingToDo, why_skipped
from aspectra_flows.stages.partitions import each_partition
from aspectra_flows.stages.tables import reviews, save_table, scale, studied, table

STAND_IN = "svm"  # reads the training reviews for a winner that is too costly to fit once a fold


def run(job: Job) -> str:
    settings = SentimentSettings(**job.params["sentiment"])
    if why := why_skipped(BUILD / "sentiment" / settings.models[0]):
        raise NothingToDo(why)
    labeller = Labeller.fit(studied("train")[0], scale())
    labels = pl.concat(each_partition(job, labeller.labels, "tokenize/tokens"))
    labels = labels.join(reviews().select("review", "part"), on="review").sort("review")
    found = {name: table(f"sentiment/{name}/sentiments") for name in settings.models}

    # Labels that come from the lexicon would only say how well a model copies the lexicon.
    truth = labels.clear() if labeller.source == "lexicon" else labels
    for sentiments in found.values():
        truth = truth.join(sentiments, on="review", how="semi", maintain_order="left")
    validation, test = truth.filter(pl.col("part") != "test"), truth.filter(part="test")
    contest = Contest(
        "macro_f1",
        validation={name: _score(validation, sentiments) for name, sentiments in found.items()},
        test={name: _score(test, sentiments) for name, sentiments in found.items()},
    )

    sentiments = found[contest.winner]
    if len(rated(reviews("train"))):  # the recommenders need the training reviews' too
        train_labels = labels.filter(part="train").drop("part")
        sentiments = _completed(sentiments, contest.winner, train_labels, settings, job)

    contest.save(job.out / "contest")
    save_table(labels.drop("part"), job.out / "labels.parquet")
    save_table(test.drop("part"), job.out / "test_labels.parquet")
    save_table(sentiments.sort("review"), job.out / "sentiments.parquet")
    return f"{sentiments['sentiment'].count():,} reviews labelled by {contest.winner}"


def _completed(
    sentiments: pl.DataFrame,
    winner: str,
    labels: pl.DataFrame,
    settings: SentimentSettings,
    job: Job,
) -> pl.DataFrame:
    """With the reviews that were studied, out of fold, and then with all that were not."""
    costly = CLASSIFIERS[winner].costly
    kind, train = CLASSIFIERS[STAND_IN if costly else winner], studied("train")
    if len(train[0].join(sentiments, "review", "anti")):
        sentiments = pl.concat([sentiments, out_of_fold(kind, *train, labels, settings, job.seed)])
    if len(rest := reviews().join(sentiments, "review", "anti")):
        saved = BUILD / "sentiment" / winner / "model"
        model = kind.fit(*train, labels, settings, job.seed) if costly else kind.load(saved)
        found = each_partition(job, model.classify, "tokenize/tokens", only=rest)
        sentiments = pl.concat([sentiments, *found])
    return sentiments


def _score(truth: pl.DataFrame, sentiments: pl.DataFrame) -> Metrics:
    both = truth.join(sentiments, on="review", maintain_order="left")
    return classification_metrics(both["label"], both["sentiment"])
