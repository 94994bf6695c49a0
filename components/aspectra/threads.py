"""Work on several threads. It pays where the work is in polars or NumPy, which free the GIL."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import polars as pl
from threadpoolctl import threadpool_limits

MAX_THREADS = 4  # each holds its own working columns

T = TypeVar("T")
R = TypeVar("R")


def side_by_side(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """`work` on each item, with the results in order."""
    items = list(items)
    threads = min(len(items), pl.thread_pool_size(), MAX_THREADS)
    if threads < 2:
        return [work(item) for item in items]
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, items))
