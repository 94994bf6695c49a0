"""Finds terms, and the opinions that are given about them."""

from aspectra.aspects.annotations import Annotations
from aspectra.aspects.extractor import Extractor
from aspectra.aspects.settings import AspectSettings
from aspectra.data.table import documents
from aspectra.text.embedding import Embeddings
from aspectra.text.tokenizer import Tokenizer
from aspectra_flows.stages.job import BUILD, Job, reviews, save_table, table


def run(job: Job) -> str:
    extractor = Extractor.fit(
        documents(reviews("train")),
        table("tokenize/tokens", "train"),
        Embeddings.load(BUILD / "embed/model"),
        AspectSettings(**job.params["aspects"]),
        annotations(),
        job.seed,
    )
    pairs = extractor.pairs(table("tokenize/tokens"))
    extractor.save(job.out / "model")
    save_table(pairs, job.out / "pairs.parquet")
    return f"{len(pairs):,} pairs of term and opinion"


def annotations() -> Annotations:
    copy = BUILD / "prepare/annotations"
    tokenizer = Tokenizer.load(BUILD / "tokenize/model")
    return Annotations.read(copy if copy.stat().st_size else None, tokenizer)
