"""Stages and other steps as Prefect tasks."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

from prefect import Task, get_run_logger
from prefect.cache_policies import NO_CACHE
from prefect.events.worker import EventsWorker
from prefect.futures import PrefectFuture, as_completed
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


def build(pipeline: Pipeline, stages: list[str]) -> None:
    """Runs each of these stages as soon as those of them that it needs are done.

    A task is submitted only then, since one that waits would hold a thread that another could use.
    """
    graph = pipeline.graph()
    needs = {stage: ({FIRST, *graph[stage]} - {stage}).intersection(stages) for stage in stages}
    futures: dict[str, PrefectFuture[str | None]] = {}
    done: set[str] = set()
    while len(done) < len(stages):
        for stage in stages:
            if stage not in futures and needs[stage] <= done:
                work = task(stage, partial(pipeline.reproduce, stage))
                before = [futures[need] for need in sorted(needs[stage])]  # for the UI's graph
                futures[stage] = work.submit(wait_for=before, return_state=False)
        running = {future: stage for stage, future in futures.items() if stage not in done}
        finished = next(as_completed(list(running)))
        finished.result()  # or a failed task would leave the flow green
        done.add(running[finished])


def flush() -> None:
    """Sends the logs and task states that are still queued. Call it before a server stops."""
    APILogWorker.drain_all()
    EventsWorker.drain_all()
