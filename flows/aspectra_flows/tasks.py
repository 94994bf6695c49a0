"""Stages and other steps as Prefect tasks."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from prefect import Task, get_run_logger
from prefect.cache_policies import NO_CACHE
from prefect.events.worker import EventsWorker
from prefect.futures import PrefectFuture
from prefect.logging.handlers import APILogWorker
from prefect.task_runners import ThreadPoolTaskRunner

from aspectra_flows import progress
from aspectra_flows.pipeline import FIRST, Pipeline

MAX_PARALLEL_STAGES = 4  # each holds its own copy of the tables


def runner() -> Any:
    return ThreadPoolTaskRunner(min(os.cpu_count() or 1, MAX_PARALLEL_STAGES))


def task[T](name: str, work: Callable[[], T]) -> Task[[], T]:
    """`work` as a task that logs its result. It caches nothing: DVC is the cache."""

    def run() -> T:
        result = progress.track(name, work)
        get_run_logger().info("%s", result or progress.FRESH)
        return result

    return Task(run, name=name, task_run_name=name, cache_policy=NO_CACHE, persist_result=False)


def build(pipeline: Pipeline, stages: Iterable[str]) -> None:
    """Runs each of these stages as soon as those of them that it needs are done."""
    graph = pipeline.graph()
    futures: dict[str, PrefectFuture[str | None]] = {}
    for stage in stages:
        needs = [futures[need] for need in (FIRST, *graph[stage]) if need in futures]
        work = task(stage, partial(pipeline.reproduce, stage))
        futures[stage] = work.submit(wait_for=needs, return_state=False)
    for future in futures.values():
        future.result()  # or a failed task would leave the flow green


def flush() -> None:
    """Sends the logs and task states that are still queued. Call it before a server stops."""
    APILogWorker.drain_all()
    EventsWorker.drain_all()
