"""The top 10 for every user, beside implicit's batch `recommend` on the same factors."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from implicit.cpu.als import AlternatingLeastSquares
from scipy.sparse import csr_array, csr_matrix
from threadpoolctl import threadpool_limits

from aspectra.recommend.list_hybrid import ListHybrid
from aspectra.recommend.part import Part
from aspectra.recommend.ranking import top
from benchmarks.bench import CHINESE, Bench, Row, timed
from benchmarks.million import FILE as MILLION

K, FACTORS, MAX_USERS = 10, 64, 20_000


def run(bench: Bench) -> Iterator[Row]:
    yield from _compare(bench.trained(CHINESE))
    if (large := bench.folder(bench.scratch / MILLION)).exists():
        yield from _compare(large)


def _compare(workspace: Path) -> Iterator[Row]:
    hybrid = ListHybrid.load(workspace / "build/blend/ranking")
    names = hybrid.history.users["user"].head(MAX_USERS)
    reviewed = hybrid.history.select(names).matrix(pl.lit(1))
    random = np.random.default_rng(0)
    users, items = (random.normal(size=(size, FACTORS)) for size in reviewed.shape)
    size = f"{len(users):,} users, {len(items) - 1:,} items"

    with threadpool_limits(1, "blas"):  # as implicit asks
        peer = AlternatingLeastSquares(FACTORS)
    peer.user_factors, peer.item_factors = users.astype(np.float32), items.astype(np.float32)
    ask = partial(peer.recommend, np.arange(len(users)), csr_matrix(reviewed), K)
    theirs, (columns, _) = timed(ask, 3)

    factors = [Part("factors", csr_array(users), items.T)]
    ours, lists = timed(partial(top, factors, K, reviewed, np.zeros(0, int)), 3)
    same = np.mean(lists["column"].to_numpy() == columns.ravel())
    yield Row(
        f"Top 10, {FACTORS} factors, {size}", "implicit", ours, theirs, f"{same:.2%} the same"
    )

    ours, _ = timed(partial(hybrid.recommend, names, K), 2)
    yield Row(f"Top 10, the hybrid, {size}", "The same", ours, theirs, "Another model")
