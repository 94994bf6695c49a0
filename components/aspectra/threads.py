"""Work on several threads. It pays where the work is in polars or NumPy, which free the GIL."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module

import polars as pl
from threadpoolctl import threadpool_limits

MAX_THREADS = 4  # each holds its own working columns


@contextmanager
def repeatably() -> Iterator[None]:
    """For fitting: BLAS on one thread, since its last digits depend on their number.

    SciPy is loaded first. It brings its own BLAS, and can deadlock threads that both import it.
    """
    for name in ("scipy.linalg", "scipy.optimize", "scipy.sparse.linalg"):
        import_module(name)
    with threadpool_limits(1):
        yield


def side_by_side[T, R](work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """`work` on each item, with the results in order."""
    items = list(items)
    threads = min(len(items), pl.thread_pool_size(), MAX_THREADS)
    if threads < 2:
        return [work(item) for item in items]
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, items))
