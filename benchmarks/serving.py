"""Lists over HTTP, beside `mlflow models serve` on the same champion."""

import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

import httpx
import numpy as np

from aspectra_flows import environment
from aspectra_flows.champion import load_champion
from aspectra_flows.processes import Child
from aspectra_flows.servers.server import Server
from aspectra_flows.workspace import Workspace
from benchmarks.bench import CHINESE, Bench, Row, timed

REQUESTS = {1: 100, 16: 400}  # by the number of clients, which each wait for an answer


def run(bench: Bench) -> Iterator[Row]:
    workspace = Workspace(bench.trained(CHINESE))
    users = load_champion(workspace.root).users.to_list()
    server = Server.at("api")
    with server.running(workspace) as started:
        server.wait(started)
        ours = _load(f"{server.url}/recommend", lambda user: {"users": [user]}, "rows", users)
    with _mlflow(workspace) as url:
        theirs = _load(
            url, lambda user: {"dataframe_records": [{"user": user}]}, "predictions", users
        )

    for clients, requests in REQUESTS.items():
        (our_time, our_p99, our_lists), (its_time, p99, lists) = ours[clients], theirs[clients]
        quality = (
            f"{requests / our_time:.0f} and {requests / its_time:.0f} a second; "
            f"p99 {our_p99:.3f} s and {p99:.3f} s; "
            f"{'the same' if our_lists == lists else 'DIFFERENT'} lists"
        )
        work = f"{requests} requests for a list, {clients} at a time"
        yield Row(work, "`mlflow models serve`", our_time, its_time, quality)


def _load(
    url: str, body: Callable[[str], Any], key: str, users: list[str]
) -> dict[int, tuple[float, float, tuple[list[str], ...]]]:
    """For each number of clients: the seconds in all, the 99th percentile, and the lists."""
    with httpx.Client(timeout=120) as client:

        def ask(user: str) -> tuple[float, list[str]]:
            seconds, answer = timed(lambda: client.post(url, json=body(user)).raise_for_status())
            return seconds, [row["item"] for row in answer.json()[key]]

        while not _answers(lambda: ask(users[0])):
            time.sleep(0.5)
        results = {}
        for clients, requests in REQUESTS.items():
            with ThreadPoolExecutor(clients) as pool:
                start = time.perf_counter()
                waits, lists = zip(*pool.map(ask, users[:requests]), strict=True)
            results[clients] = time.perf_counter() - start, np.quantile(waits, 0.99), lists
        return results


def _answers(ask: Callable[[], object]) -> bool:
    with suppress(httpx.ConnectError):
        return bool(ask())
    return False


@contextmanager
def _mlflow(workspace: Workspace) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    options = f"--model-uri models:/aspectra@champion --env-manager local --port {port}"
    with Child(
        *f"mlflow models serve {options}".split(),
        cwd=workspace.root,
        env=environment.for_stages(),
        stdout=subprocess.DEVNULL,
    ):
        yield f"http://127.0.0.1:{port}/invocations"
