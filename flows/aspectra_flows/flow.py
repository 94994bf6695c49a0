"""The Prefect flow: one task a stage of `dvc.yaml`, then publishing, then promotion."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from prefect import Task, flow, get_run_logger
from prefect.cache_policies import NO_CACHE
from prefect.futures import PrefectFuture
from prefect.task_runners import ThreadPoolTaskRunner

from aspectra_flows import params, progress
from aspectra_flows.pipeline import FIRST, Pipeline
from aspectra_flows.release import Decision, Release
from aspectra_flows.settings import check
from aspectra_flows.workspace import Workspace

MAX_PARALLEL_STAGES = 4  # each holds its own copy of the tables

T = TypeVar("T")


@flow(
    name="aspectra",
    persist_result=False,
    task_runner=ThreadPoolTaskRunner(min(os.cpu_count() or 1, MAX_PARALLEL_STAGES)),
)
def retrain(workspace: Path, overrides: dict[str, Any] | None = None) -> Decision:
    """Brings a workspace up to date and publishes it. With overrides, the run is a trial."""
    home, overrides = Workspace.open(workspace), overrides or {}
    with home.lock() as lock:
        check(params.apply(home.params(), overrides), home.root)
        with Pipeline(home, lock) as pipeline:
            _task("version", pipeline.version_data)()
        with Pipeline(home.trial(overrides) if overrides else home, lock) as pipeline:
            _build(pipeline)
            release = Release(home, pipeline, overrides)
            publication = _task("publish", release.publish)()
            return _task("promote", lambda: release.promote(publication))()


def _build(pipeline: Pipeline) -> None:
    """Runs each stage as soon as those that it needs are done."""
    _task(FIRST, lambda: pipeline.reproduce(FIRST))()
    graph, suspects = pipeline.graph(), pipeline.stale()
    del graph[FIRST]

    futures: dict[str, PrefectFuture[str | None]] = {}
    for stage, needs in graph.items():
        # A stage below a stale one may yet be fresh, if that one rebuilds the same files.
        if suspects.intersection(needs):
            suspects.add(stage)
        work = partial(pipeline.reproduce, stage) if stage in suspects else lambda: None
        upstream = [futures[need] for need in needs if need != FIRST]
        futures[stage] = _task(stage, work).submit(wait_for=upstream, return_state=False)
    for future in futures.values():
        future.result()  # or a failed task would leave the flow green


def _task(name: str, work: Callable[[], T]) -> Task[[], T]:
    """`work` as a task that logs its result. It caches nothing: DVC is the cache."""

    def run() -> T:
        result = progress.track(name, work)
        get_run_logger().info("%s", result or progress.FRESH)
        return result

    return Task(run, name=name, task_run_name=name, cache_policy=NO_CACHE, persist_result=False)
