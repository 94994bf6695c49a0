"""Work on each partition of the reviews in turn, here or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import polars as pl

from aspectra_flows.compute import ComputeSettings
from aspectra_flows.errors import RunError
from aspectra_flows.stages.job import Job
from aspectra_flows.stages.tables import REVIEWS, files

Work = Callable[..., pl.DataFrame]
Partition = list[pl.DataFrame]

QUEUED = 2  # partitions for each thread of the cluster; more would only fill its memory


def each_partition(
    job: Job, work: Work, *tables: str, only: pl.DataFrame | None = None
) -> Iterator[pl.DataFrame]:
    """`work(reviews, *rows)` for each partition in order, with its rows of each named table.

    `only` narrows them to some reviews. `work` reads no file, since a cluster may not see ours.
    """

    def read() -> Iterator[Partition]:
        for paths in zip(*map(files, (REVIEWS, *tables)), strict=True):
            partition = [pl.read_parquet(path, glob=False) for path in paths]
            if only is not None:
                wanted = only.join(partition[0], "review", "semi")["review"].implode()
                partition = [rows.filter(pl.col("review").is_in(wanted)) for rows in partition]
            yield partition

    if address := ComputeSettings(**job.params["compute"]).dask_address:
        return on_cluster(address, work, read())
    return (work(*partition) for partition in read())


def on_cluster(address: str, work: Work, partitions: Iterable[Partition]) -> Iterator[pl.DataFrame]:
    """A partition travels inside its task, so Dask can run it again if a worker dies."""
    from distributed import Client

    try:
        client: Any = Client(address, set_as_default=False)
    except OSError as error:
        raise RunError(
            f"compute.dask_address names no Dask scheduler that answers: {error}"
        ) from None
    with client:
        room = QUEUED * max(sum(client.nthreads().values()), 1)
        waiting: deque[Any] = deque()
        for partition in partitions:
            waiting.append(client.submit(work, *partition, pure=False))
            if len(waiting) > room:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
