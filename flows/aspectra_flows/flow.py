"""The Prefect flow: one task a stage of `dvc.yaml`, then publishing, then promotion."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from prefect import Task, flow, get_run_logger
from prefect.cache_policies import NO_CACHE
from prefect.events.worker import EventsWorker
from prefect.futures import PrefectFuture
from prefect.logging.handlers import APILogWorker
from prefect.task_runners import ThreadPoolTaskRunner

from aspectra_flows import artifacts, params, progress
from aspectra_flows.pipeline import FIRST, Pipeline
from aspectra_flows.release import PROFILED, Decision, Release
from aspectra_flows.settings import check
from aspectra_flows.trial import Trial
from aspectra_flows.versioning import version_data
from aspectra_flows.workspace import Workspace

MAX_PARALLEL_STAGES = 4  # each holds its own copy of the tables

T = TypeVar("T")


@flow(
    name="aspectra",
    persist_result=False,
    task_runner=ThreadPoolTaskRunner(min(os.cpu_count() or 1, MAX_PARALLEL_STAGES)),
)
def retrain(
    workspace: Path,
    trial: Trial = Trial(),  # noqa: B008  (Prefect draws the form from it)
    accept_data_change: bool = False,
) -> Decision:
    """Brings a workspace up to date, publishes it, and decides whether it becomes the champion.

    Args:
        workspace: The folder with the data and the settings.
        trial: Settings for this run alone.
        accept_data_change: Go on even if the reviews are unlike the champion's.
    """
    home, overrides = Workspace.open(workspace), trial.overrides()
    with home.lock() as lock:
        check(params.apply(home.params(), overrides), home.root)
        _task("version", partial(version_data, home))()
        with Pipeline.open(home.trial(overrides) if overrides else home, lock) as pipeline:
            release = Release(home, pipeline, overrides)
            _build(pipeline, partial(release.compare_data, accept_data_change))
            publication = _task("publish", release.publish)()
            decision = _task("promote", partial(release.promote, publication))()
    artifacts.verdict(home, decision)
    return decision


def flush() -> None:
    """Sends the logs and task states that are still queued. Call it before a server stops."""
    APILogWorker.drain_all()
    EventsWorker.drain_all()


def _build(pipeline: Pipeline, compare_data: Callable[[], str]) -> None:
    """Runs each stage as soon as those that it needs are done."""
    _task(FIRST, partial(pipeline.reproduce, FIRST))()
    graph = pipeline.graph()
    del graph[FIRST]

    futures: dict[str, PrefectFuture[str | None]] = {}
    for stage, needs in graph.items():
        work = partial(pipeline.reproduce, stage)
        upstream = [futures[need] for need in needs if need != FIRST]
        futures[stage] = _task(stage, work).submit(wait_for=upstream, return_state=False)
        if stage == PROFILED:  # no model has been fitted yet
            _finish(futures)
            artifacts.validation(pipeline.workspace)
            _task("compare data", compare_data)()
    _finish(futures)


def _finish(futures: dict[str, PrefectFuture[str | None]]) -> None:
    for future in futures.values():
        future.result()  # or a failed task would leave the flow green


def _task(name: str, work: Callable[[], T]) -> Task[[], T]:
    """`work` as a task that logs its result. It caches nothing: DVC is the cache."""

    def run() -> T:
        result = progress.track(name, work)
        get_run_logger().info("%s", result or progress.FRESH)
        return result

    return Task(run, name=name, task_run_name=name, cache_policy=NO_CACHE, persist_result=False)
