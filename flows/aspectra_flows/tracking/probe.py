"""Loads a version through MLflow in a fresh process, and asks it each query that it claims."""

import os
import sys
from subprocess import PIPE
from typing import Any

from aspectra_flows.processes import Child
from aspectra_flows.tracking.registry import Registry
from aspectra_flows.tracking.store import NAME

QUESTIONS = {
    "predict": {"user": ["a new user"], "item": ["a new item"]},
    "recommend": {"user": ["a new user"]},
    "analyze": {"text": ["The service was very good."]},
}


def probe(registry: Registry, version: str) -> str | None:
    """What went wrong, if anything did."""
    environment = {**os.environ, "MLFLOW_TRACKING_URI": registry.uri}
    with Child(__name__, f"models:/{NAME}/{version}", env=environment, stderr=PIPE) as child:
        complaint = child.process.communicate()[1].decode(errors="replace")
    if not (status := child.process.returncode):
        return None
    return complaint.strip().rpartition("\n")[2][:500] or f"exit status {status}"


def _ask(uri: str) -> None:
    from mlflow.pyfunc import load_model

    model = load_model(uri)
    for query in model.unwrap_python_model().bundle.queries:
        answer: Any = model.predict(QUESTIONS[query], params={"query": query})
        if answer.empty or answer.isna().any(axis=None):
            sys.exit(f"{query} gives no answer")


if __name__ == "__main__":
    _ask(sys.argv[1])
