"""`aspectra run` on 100,000 reviews, beside a plain script, both scored on the same test rows."""

import json
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from aspectra.data.scale import Scale
from aspectra.evaluate.held_out import HeldOut
from aspectra.evaluate.metrics import classification_metrics, rating_metrics
from aspectra_flows.stages.tables import REVIEWS, scan
from benchmarks.bench import ENGLISH_100K, Bench, Row, command


def run(bench: Bench) -> Iterator[Row]:
    ours, workspace = bench.train(ENGLISH_100K), bench.folder(ENGLISH_100K)
    reviews = scan(REVIEWS, workspace / "build").collect()
    reviews.write_parquet(source := bench.scratch / "parts.parquet")
    theirs = command("python", Path(__file__).with_name("plain_script.py"), source, bench.scratch)

    test = HeldOut.of(reviews, "test", Scale(1, 5))
    answers = pl.read_parquet(bench.scratch / "answers.parquet").cast({"label": pl.String})
    scores = (
        rating_metrics(test.ratings, answers)
        | test.score(pl.read_parquet(bench.scratch / "lists.parquet"))
        | classification_metrics(answers["label"], answers["sentiment"])
    )
    headline = json.loads((workspace / "reports/headline.json").read_bytes())
    quality = "; ".join(
        f"{name} {headline[name]:.3f} and {scores[name]:.3f}"
        for name in ("rmse", "ndcg_at_10", "macro_f1")
    )
    quality += f"; {ours.memory:.1f} and {theirs.memory:.1f} GiB"
    work = f"A whole run, {len(reviews):,} reviews"
    yield Row(work, "`plain_script.py`", ours.seconds, theirs.seconds, quality)
