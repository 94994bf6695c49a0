"""The text stages on a real Dask cluster."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import dask
import pytest
from distributed import Client, LocalCluster
from harness import SMALL, Site, eventually, free_port, reviews

from aspectra_flows.errors import RunError
from aspectra_flows.stages.partitions import on_cluster


def built(site):
    build = site.root / "build"
    files = (path for path in build.rglob("*") if path.is_file())
    return {path.relative_to(build): path.read_bytes() for path in files}


def test_a_cluster_that_loses_a_worker_builds_the_same_files(tmp_path):
    alone = Site(tmp_path / "alone").init(reviews(60), *SMALL, "compute.partition_reviews=60")
    shared = alone.copy(tmp_path / "shared")
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        shared.set(f"compute.dask_address={cluster.scheduler_address}")
        pids = client.run(os.getpid)

        def kill_a_busy_worker():
            busy = eventually(lambda: [w for w, tasks in client.processing().items() if tasks])
            os.kill(pids[busy[0]], signal.SIGKILL)
            return busy[0]

        with ThreadPoolExecutor(1) as saboteur:
            killed = saboteur.submit(kill_a_busy_worker)
            shared.build_here()
        assert killed.result() not in client.nthreads()

    assert built(shared) == built(alone.build_here())


def test_a_scheduler_that_does_not_answer_is_named():
    impatient = dask.config.set({"distributed.comm.timeouts.connect": "0.2s"})
    with impatient, pytest.raises(RunError, match="names no Dask scheduler"):
        list(on_cluster(f"tcp://127.0.0.1:{free_port()}", len, []))
