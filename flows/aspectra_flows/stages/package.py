"""Refits the winners on all rows, and bundles them with the text pipeline."""

from dataclasses import replace

import polars as pl

from aspectra.aspects.extractor import Extractor
from aspectra.aspects.miner import Miner
from aspectra.bundle import Bundle, Recommenders, TextModels
from aspectra.errors import InputError
from aspectra.evaluate.contest import Contest, Leaderboard
from aspectra.recommend.explain import Explainer
from aspectra.recommend.recommender import Recommender
from aspectra.sentiment.models import CLASSIFIERS, SentimentSettings
from aspectra.text.tokenizer import Tokenizer
from aspectra_flows.package import EVALUATED, SERVING, TRAINED_ON
from aspectra_flows.stages.job import BUILD, Job, reviews, save_table, scale, table, why_skipped
from aspectra_flows.stages.sentiment import texts
from aspectra_flows.stages.train import feedback


def run(job: Job) -> str:
    contests = Leaderboard.load(BUILD / "evaluate/leaderboard").contests
    text = _text_models(contests["sentiment"].winner) if "sentiment" in contests else None
    recommenders = _recommenders(contests) if "ranking" in contests else None
    evaluated = Bundle(job.params["data"]["columns"], text, recommenders, _unanswered(contests))
    if not evaluated.queries:
        reasons = " ".join(dict.fromkeys(evaluated.unanswered.values()))
        raise InputError(f"These reviews train no model. {reasons}")
    serving = replace(
        evaluated,
        text=text and _refit_text(text, job),
        recommenders=recommenders and _refit_recommenders(recommenders, job.seed),
    )

    evaluated.save(job.out / EVALUATED)
    serving.save(job.out / SERVING)
    save_table(reviews().filter(pl.col("part") != "test").select("key"), job.out / TRAINED_ON)
    return f"a bundle that can {', '.join(serving.queries)}"


def _text_models(classifier: str) -> TextModels:
    return TextModels(
        Tokenizer.load(BUILD / "tokenize/model"),
        Extractor.load(BUILD / "extract/model"),
        Miner.load(BUILD / "implicit/model"),
        CLASSIFIERS[classifier].load(BUILD / "sentiment" / classifier / "model"),
    )


def _recommenders(contests: dict[str, Contest]) -> Recommenders:
    def winner(task: str) -> Recommender:
        return Recommender.load(BUILD / "train" / contests[task].winner / "model")

    rater = winner("rating") if "rating" in contests else None
    return Recommenders(scale(), winner("ranking"), rater, Explainer.fit(feedback("train")))


def _refit_text(text: TextModels, job: Job) -> TextModels:
    if text.classifier.costly:
        return text
    settings = SentimentSettings(**job.params["sentiment"])
    classifier = text.classifier.fit(*texts(), table("label/labels"), settings, job.seed)
    return replace(text, classifier=classifier)


def _refit_recommenders(models: Recommenders, seed: int) -> Recommenders:
    everything = feedback()

    def refit(model: Recommender) -> Recommender:
        return model.fit(everything, model.Settings(**model.chosen), seed)

    rater = models.rater and refit(models.rater)
    return Recommenders(models.scale, refit(models.ranker), rater, Explainer.fit(everything))


def _unanswered(contests: dict[str, Contest]) -> dict[str, str]:
    """The queries that no model was trained for, and why."""
    reasons = {}
    if "sentiment" not in contests:
        reasons["analyze"] = str(why_skipped(BUILD / "label"))
    if "ranking" not in contests:
        why = feedback("train").lack() or "recommend.models names no model."
        reasons |= {"predict": why, "recommend": why}
    elif "rating" not in contests:
        reasons["predict"] = "No model in recommend.models predicts ratings. Add one, such as bias."
    return reasons
