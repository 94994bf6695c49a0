"""Finds terms, and the opinions that are given about them."""

from functools import partial

import polars as pl

from aspectra.aspects.annotations import Annotations
from aspectra.aspects.extractor import Extractor
from aspectra.aspects.settings import AspectSettings
from aspectra.text.embedding import Embeddings
from aspectra.text.tokenizer import Tokenizer
from aspectra_flows.stages.job import BUILD, Job
from aspectra_flows.stages.partitions import each_partition
from aspectra_flows.stages.tables import save_partitions, scan, studied


def run(job: Job) -> str:
    extractor = Extractor.fit(
        studied("train")[1],
        Embeddings.load(BUILD / "embed/model"),
        AspectSettings(**job.params["aspects"]),
        annotations(),
        job.seed,
    )
    extractor.save(job.out / "model")
    pairs = each_partition(job, partial(_pairs, extractor), "tokenize/tokens")
    save_partitions(pairs, job.out / "pairs")
    return f"{scan('extract/pairs').select(pl.len()).collect().item():,} pairs of term and opinion"


def _pairs(extractor: Extractor, reviews: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    return extractor.pairs(tokens)


def annotations() -> Annotations:
    copy = BUILD / "prepare/annotations"
    tokenizer = Tokenizer.load(BUILD / "tokenize/model")
    return Annotations.read(copy if copy.stat().st_size else None, tokenizer)
