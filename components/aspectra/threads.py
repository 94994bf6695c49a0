"""Work on several threads. It pays where the work is in polars or NumPy, which free the GIL."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

import polars as pl
from threadpoolctl import threadpool_limits

MAX_THREADS = 4  # each holds its own working columns


def side_by_side[T, R](work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """`work` on each item, with the results in order."""
    items = list(items)
    threads = min(len(items), pl.thread_pool_size(), MAX_THREADS)
    if threads < 2:
        return [work(item) for item in items]
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, items))
