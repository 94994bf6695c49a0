"""From text to labelled opinions, beside the taggers that people would start with."""

from collections.abc import Iterator

import jieba.posseg
import numpy as np
import polars as pl
from textblob.en.taggers import PatternTagger
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from aspectra.data.table import documents, review_table
from aspectra_flows.champion import load_champion
from benchmarks.bench import CHINESE, ENGLISH, ENGLISH_100K, Bench, Row, timed

PARTITION = 10_000  # reviews, as in the pipeline


def run(bench: Bench) -> Iterator[Row]:
    reviews, ours, scores = _mine(bench, ENGLISH, ENGLISH_100K)
    theirs, compounds = timed(lambda: tag_and_score(reviews["text"].to_list()))
    quality = (
        f"Polarity agrees with the stars, by balanced accuracy: {_agreement(scores, reviews):.3f}, "
        f"and {_agreement(compounds, reviews):.3f}"
    )
    work = f"{len(reviews):,} English reviews to opinions"
    yield Row(work, "TextBlob's tagger and VADER", ours, theirs, quality)

    reviews, ours, scores = _mine(bench, CHINESE, CHINESE)
    jieba.posseg.lcut("加载")
    theirs, _ = timed(lambda: sum(len(jieba.posseg.lcut(text)) for text in reviews["text"]))
    quality = f"{_agreement(scores, reviews):.3f}, as above. The peer finds no opinions"
    yield Row(
        f"{len(reviews):,} Chinese reviews to opinions", "`jieba.posseg`", ours, theirs, quality
    )


def tag_and_score(texts: list[str]) -> np.ndarray:
    tagger, vader = PatternTagger(), SentimentIntensityAnalyzer()
    for text in texts:
        tagger.tag(text)
    return np.array([vader.polarity_scores(text)["compound"] for text in texts])


def _mine(bench: Bench, trained_on: str, file: str) -> tuple[pl.DataFrame, float, np.ndarray]:
    """The reviews, the seconds that mining them takes, and the sum of each one's opinions."""
    models = load_champion(bench.trained(trained_on)).text
    reviews = review_table(pl.read_parquet(bench.data / file).drop_nulls("text"))

    def mine(partition: pl.DataFrame) -> pl.DataFrame:
        tokens = models.tokenizer.tokenize(texts := documents(partition))
        return models.miner.opinions(texts, tokens, models.extractor.pairs(tokens))

    mine(reviews.head(10))  # loads the dictionaries
    seconds, opinions = timed(lambda: pl.concat(map(mine, reviews.iter_slices(PARTITION))))
    return reviews, seconds, np.bincount(opinions["review"], opinions["score"], len(reviews))


def _agreement(scores: np.ndarray, reviews: pl.DataFrame) -> float:
    stars = reviews["rating"].to_numpy()
    return float((scores[stars >= 4] > 0).mean() + (scores[stars <= 2] <= 0).mean()) / 2
