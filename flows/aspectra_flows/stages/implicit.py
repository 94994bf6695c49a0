"""Names the aspects, and gives every opinion an aspect and a polarity, with or without a term."""

from functools import partial

import polars as pl

from aspectra.aspects.extractor import Extractor
from aspectra.aspects.miner import Miner
from aspectra.aspects.settings import AspectSettings
from aspectra.data.table import documents
from aspectra.text.embedding import Embeddings
from aspectra.topics.model import Topics
from aspectra_flows.stages.extract import annotations
from aspectra_flows.stages.job import BUILD, Job
from aspectra_flows.stages.partitions import each_partition
from aspectra_flows.stages.tables import of_reviews, save_partitions, scale, scan, studied


def run(job: Job) -> str:
    train, tokens = studied("train")
    miner = Miner.fit(
        documents(train),
        tokens,
        of_reviews(scan("extract/pairs"), train),
        train.drop_nulls("rating").select("review", signed=scale().signed(pl.col("rating"))),
        Embeddings.load(BUILD / "embed/model"),
        Extractor.load(BUILD / "extract/model"),
        Topics.load(BUILD / "topics/model"),
        AspectSettings(**job.params["aspects"]),
        annotations(),
        job.seed,
    )
    miner.save(job.out / "model")
    opinions = each_partition(job, partial(_opinions, miner), "tokenize/tokens", "extract/pairs")
    save_partitions(opinions, job.out / "opinions")

    counts = pl.len(), pl.col("aspect").n_unique(), pl.col("term").null_count()
    found, aspects, implicit = scan("implicit/opinions").select(counts).collect().row(0)
    return f"{found:,} opinions on {aspects} aspects, {implicit:,} of them implicit"


def _opinions(
    miner: Miner, reviews: pl.DataFrame, tokens: pl.DataFrame, pairs: pl.DataFrame
) -> pl.DataFrame:
    # Polarity is learned from ratings, so a training review is read without its own.
    return miner.opinions(documents(reviews), tokens, pairs, reviews.filter(part="train")["review"])
