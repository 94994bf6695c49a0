"""Refits the winners on all rows, and bundles them with the text pipeline."""

from dataclasses import replace

import polars as pl

from aspectra.aspects.extractor import Extractor
from aspectra.aspects.miner import Miner
from aspectra.bundle import Bundle, Recommenders, TextModels
from aspectra.contender import Contender
from aspectra.errors import InputError
from aspectra.evaluate.contest import Leaderboard
from aspectra.evaluate.judging import HYBRID
from aspectra.recommend.blend import HYBRIDS
from aspectra.recommend.explain import Explainer
from aspectra.recommend.recommender import Recommender
from aspectra.recommend.similar import Similarity
from aspectra.sentiment.models import CLASSIFIERS, SentimentSettings
from aspectra.text.tokenizer import Tokenizer
from aspectra_flows.package import EVALUATED, SERVING
from aspectra_flows.stages.job import BUILD, Job, why_skipped
from aspectra_flows.stages.recommenders import feedback, quoted
from aspectra_flows.stages.tables import reviews, scale, studied, table


def run(job: Job) -> str:
    contests = Leaderboard.load(BUILD / "evaluate/leaderboard").contests
    text = _text_models(contests["sentiment"].winner) if "sentiment" in contests else None
    winners = {task: _winner(task, contests[task].winner) for task in HYBRIDS if task in contests}
    columns, synthetic = job.params["data"]["columns"], not why_skipped(BUILD / "sample")
    bundle = Bundle(columns, None, None, _unanswered(), synthetic)
    if not bundle.queries:
        reasons = " ".join(dict.fromkeys(bundle.unanswered.values()))
        raise InputError(f"These reviews train no model. {reasons}")

    seen = reviews().filter(pl.col("part") != "test").select("key")
    Contender(bundle.queries, seen, scale(), text, winners).save(job.out / EVALUATED)
    if text:
        bundle = replace(bundle, text=_refit_text(text, job))
    if winners:
        bundle = replace(bundle, recommenders=_refit_recommenders(winners, job.seed))
    bundle.save(job.out / SERVING)
    return f"a bundle that can {', '.join(bundle.queries)}"


def _text_models(classifier: str) -> TextModels:
    return TextModels(
        Tokenizer.load(BUILD / "tokenize/model"),
        Extractor.load(BUILD / "extract/model"),
        Miner.load(BUILD / "implicit/model"),
        CLASSIFIERS[classifier].load(BUILD / "sentiment" / classifier / "model"),
    )


def _winner(task: str, name: str) -> Recommender:
    return Recommender.load(BUILD / (f"blend/{task}" if name == HYBRID else f"train/{name}/model"))


def _refit_text(text: TextModels, job: Job) -> TextModels:
    if text.classifier.task.sated and job.params["split"]["by"] == "hash":  # more of the same
        return text
    settings = SentimentSettings(**job.params["sentiment"])
    classifier = text.classifier.fit(*studied(), table("label/labels"), settings, job.seed)
    return replace(text, classifier=classifier)


def _refit_recommenders(winners: dict[str, Recommender], seed: int) -> Recommenders:
    """Empties `winners` as it goes, to free their memory."""
    everything = feedback(words=True)
    explainer = Explainer.fit(everything, quoted(everything))
    ranker, rater = (winners.pop(task).refit(everything, seed) for task in ("ranking", "rating"))
    return Recommenders(everything.scale, ranker, rater, explainer, Similarity.of(everything))


def _unanswered() -> dict[str, str]:
    """The queries that no model was trained for, and why."""
    stages = {"predict": "blend", "recommend": "blend", "analyze": "label"}
    return {query: why for query, stage in stages.items() if (why := why_skipped(BUILD / stage))}
