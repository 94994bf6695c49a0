"""Names the aspects, and gives every opinion an aspect and a polarity, with or without a term."""

from typing import get_args

import polars as pl

from aspectra.aspects.extractor import Extractor
from aspectra.aspects.miner import Miner
from aspectra.aspects.settings import AspectSettings
from aspectra.data.split import Part
from aspectra.data.table import documents
from aspectra.text.embedding import Embeddings
from aspectra.topics.model import Topics
from aspectra_flows.stages.extract import annotations
from aspectra_flows.stages.job import BUILD, Job, reviews, save_table, scale, table


def run(job: Job) -> str:
    rated = reviews("train").drop_nulls("rating")
    miner = Miner.fit(
        *_texts("train"),
        rated.select("review", signed=scale().signed(pl.col("rating"))),
        Embeddings.load(BUILD / "embed/model"),
        Extractor.load(BUILD / "extract/model"),
        Topics.load(BUILD / "topics/model"),
        AspectSettings(**job.params["aspects"]),
        annotations(),
        job.seed,
    )
    # Polarity is learned from ratings, so a training review is read without its own.
    parts = (miner.opinions(*_texts(part), out_of_fold=part == "train") for part in get_args(Part))
    opinions = pl.concat(parts).sort("review", maintain_order=True)

    miner.save(job.out / "model")
    save_table(opinions, job.out / "opinions.parquet")
    aspects, implicit = opinions["aspect"].n_unique(), opinions["term"].null_count()
    return f"{len(opinions):,} opinions on {aspects} aspects, {implicit:,} of them implicit"


def _texts(part: Part) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    return documents(reviews(part)), table("tokenize/tokens", part), table("extract/pairs", part)
