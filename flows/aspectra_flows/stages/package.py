"""Refits the winners on all rows, and bundles them with the text pipeline."""

from dataclasses import replace

import polars as pl

from aspectra.aspects.extractor import Extractor
from aspectra.aspects.miner import Miner
from aspectra.bundle import Bundle, Recommenders, TextModels
from aspectra.errors import InputError
from aspectra.evaluate.contest import Contest, Leaderboard
from aspectra.evaluate.judging import HYBRID
from aspectra.recommend.recommender import Recommender
from aspectra.sentiment.models import CLASSIFIERS, SentimentSettings
from aspectra.text.tokenizer import Tokenizer
from aspectra_flows.package import EVALUATED, SERVING, TRAINED_ON
from aspectra_flows.stages.job import BUILD, Job, why_skipped
from aspectra_flows.stages.recommenders import feedback
from aspectra_flows.stages.tables import reviews, save_table, studied, table


def run(job: Job) -> str:
    contests = Leaderboard.load(BUILD / "evaluate/leaderboard").contests
    text = _text_models(contests["sentiment"].winner) if "sentiment" in contests else None
    recommenders = _recommenders(contests) if "ranking" in contests else None
    columns, synthetic = job.params["data"]["columns"], not why_skipped(BUILD / "sample")
    evaluated = Bundle(columns, text, recommenders, _unanswered(), synthetic)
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
        name = contests[task].winner
        return Recommender.load(
            BUILD / (f"blend/{task}" if name == HYBRID else f"train/{name}/model")
        )

    return Recommenders.of(
        winner("ranking"), winner("rating"), feedback("train", words=True, quotes=True)
    )


def _refit_text(text: TextModels, job: Job) -> TextModels:
    settings = SentimentSettings(**job.params["sentiment"])
    classifier = text.classifier.fit(*studied(), table("label/labels"), settings, job.seed)
    return replace(text, classifier=classifier)


def _refit_recommenders(models: Recommenders, seed: int) -> Recommenders:
    everything = feedback(words=True, quotes=True)
    ranker, rater = models.ranker.refit(everything, seed), models.rater.refit(everything, seed)
    return Recommenders.of(ranker, rater, everything)


def _unanswered() -> dict[str, str]:
    """The queries that no model was trained for, and why."""
    stages = {"predict": "blend", "recommend": "blend", "analyze": "label"}
    return {query: why for query, stage in stages.items() if (why := why_skipped(BUILD / stage))}
