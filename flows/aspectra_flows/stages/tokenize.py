"""Cuts each review into tagged tokens, and profiles the data for comparing with later runs."""

from dataclasses import asdict
from functools import partial

import polars as pl

from aspectra.data.table import documents
from aspectra.evaluate.drift import Profile
from aspectra.text.detection import OTHER
from aspectra.text.study import chosen
from aspectra.text.tokenizer import TextSettings, Tokenizer
from aspectra_flows.stages.job import BUILD, Job, save_json
from aspectra_flows.stages.partitions import each_partition
from aspectra_flows.stages.tables import (
    REVIEWS,
    of_reviews,
    reviews,
    save_partitions,
    save_table,
    scale,
    scan,
)

SPELLING_REVIEWS = 30_000  # enough to show how words are spelt


def run(job: Job) -> str:
    train = reviews("train")
    tokenizer = Tokenizer.fit(
        documents(
            of_reviews(scan(REVIEWS), train.gather_every(1 + len(train) // SPELLING_REVIEWS))
        ),
        TextSettings(**job.params["text"]),
        job.params["language"],
        (BUILD / "prepare/dictionary").read_text(encoding="utf-8"),
    )
    tokenizer.save(job.out / "model")
    save_partitions(each_partition(job, partial(_tokens, tokenizer)), job.out / "tokens")

    tokens, rows = scan("tokenize/tokens"), reviews()
    lengths = tokens.group_by("review").agg(pl.first("language"), tokens=pl.len()).collect()
    save_table(of_reviews(tokens, chosen(rows, lengths)), job.out / "studied.parquet")

    languages = _languages(lengths)
    ends = [scale().low, scale().high] if rows["rating"].count() else None
    save_json(asdict(Profile(len(rows), ends, languages)), job.out / "profile.json")
    counts = ", ".join(f"{count:,} {language}" for language, count in languages.items())
    return f"{lengths['tokens'].sum():,} tokens; reviews: {counts or 'none with text'}"


def _tokens(tokenizer: Tokenizer, rows: pl.DataFrame) -> pl.DataFrame:
    return tokenizer.tokenize(documents(rows))


def _languages(lengths: pl.DataFrame) -> dict[str, int]:
    """How many reviews are in each, the commonest first. A text with no tokens is in another."""
    written = scan(REVIEWS).filter(pl.coalesce("text", "title").is_not_null()).select("review")
    found = written.collect().join(lengths, "review", "left")["language"].fill_null(OTHER)
    return dict(found.value_counts().sort("count", "language", descending=[True, False]).rows())
