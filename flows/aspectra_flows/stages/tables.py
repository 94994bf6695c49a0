"""The tables that stages build. One that grows with the text is a folder of partitions."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polars as pl

from aspectra.data.scale import Scale
from aspectra.data.split import Part
from aspectra_flows.stages.job import BUILD

REVIEWS = "split/reviews"


def files(name: str, build: Path = BUILD) -> list[Path]:
    """Those of a table, such as `tokenize/tokens`, in order."""
    folder = build / name
    return sorted(folder.iterdir()) if folder.is_dir() else [build / f"{name}.parquet"]


def scan(name: str, build: Path = BUILD) -> pl.LazyFrame:
    return pl.scan_parquet(files(name, build), glob=False)


def table(name: str) -> pl.DataFrame:
    return scan(name).collect()


def of_reviews(rows: pl.LazyFrame, reviews: pl.DataFrame) -> pl.DataFrame:
    return rows.filter(pl.col("review").is_in(reviews["review"].implode())).collect()


def reviews(part: Part | None = None) -> pl.DataFrame:
    """Those of one part or all, without their text, which is most of their size."""
    rows = scan(REVIEWS).drop("title", "text")
    return (rows.filter(part=part) if part else rows).collect()


def studied(part: Part | None = None) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The reviews that text models learn from, and their tokens: all, or a sample of very many."""
    tokens = scan("tokenize/studied")
    rows = of_reviews(scan(REVIEWS), tokens.select(pl.col("review").unique()).collect())
    rows = rows.filter(part=part) if part else rows
    return rows, of_reviews(tokens, rows)


def scale() -> Scale:
    return Scale.load(BUILD / "split/scale")


def save_table(rows: pl.DataFrame, path: Path) -> None:
    """Equal tables give equal bytes, however they are laid out in memory."""
    rows.rechunk().write_parquet(path, compression="lz4", statistics=False)  # quick to read again


def save_partitions(partitions: Iterable[pl.DataFrame], folder: Path) -> None:
    """Each is written while the next is worked out."""
    with ThreadPoolExecutor(1) as writer:
        last = writer.submit(folder.mkdir)
        for number, rows in enumerate(partitions):
            last.result()
            last = writer.submit(save_table, rows, folder / f"{number:06}.parquet")
        last.result()
