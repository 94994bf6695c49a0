"""A million reviews beside a tenth as many, both grown from real text."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from benchmarks.bench import ENGLISH_100K, Bench, Row

FILE = "million.parquet"
REVIEWS, USERS, ITEMS = 1_000_000, 200_000, 50_000
TASTES = 100  # each user keeps mostly to one group of items


def run(bench: Bench) -> Iterator[Row]:
    real = pl.read_parquet(bench.data / ENGLISH_100K).select("rating", "text", "time")
    costs = []
    for name, divisor in ("tenth.parquet", 10), (FILE, 1):
        grown(real, divisor).write_parquet(file := bench.scratch / name)
        costs.append(bench.train(file))
    tenth, whole = costs
    quality = (
        f"{whole.seconds / tenth.seconds:.1f} times as long; "
        f"{whole.memory:.1f} and {tenth.memory:.1f} GiB"
    )
    yield Row("A million reviews", "A tenth of them", whole.seconds, tenth.seconds, quality)


def grown(real: pl.DataFrame, divisor: int) -> pl.DataFrame:
    """Real reviews, dealt to made-up users and items. A few items get most of them."""
    random = np.random.default_rng(0)
    count, users, items = REVIEWS // divisor, USERS // divisor, ITEMS // divisor

    def skewed(size: int) -> np.ndarray:
        """Each number once, and then the low ones more often."""
        rest = (size * random.random(count - size) ** 2).astype(int)
        return random.permutation(np.concatenate([np.arange(size), rest]))

    user, item = skewed(users), skewed(items)
    loyal = random.random(count) < 0.7
    item = np.where(loyal, item - item % TASTES + user % TASTES, item)
    rows = real[random.integers(len(real), size=count)]
    return rows.with_columns(
        user="u" + pl.Series(user).cast(str), item="i" + pl.Series(item).cast(str)
    )
