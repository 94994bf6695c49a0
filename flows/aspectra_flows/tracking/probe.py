"""Loads a version through MLflow in a fresh process, and asks it each query that it claims."""

import os
import subprocess
import sys
from typing import Any

from aspectra_flows.tracking.registry import NAME, Registry

QUESTIONS = {
    "predict": {"user": ["a new user"], "item": ["a new item"]},
    "recommend": {"user": ["a new user"]},
    "analyze": {"text": ["The service was very good."]},
}


def probe(registry: Registry, version: str) -> str | None:
    """What went wrong, if anything did."""
    done = subprocess.run(
        [sys.executable, "-m", __name__, f"models:/{NAME}/{version}"],
        env={**os.environ, "MLFLOW_TRACKING_URI": registry.uri},
        capture_output=True,
        text=True,
    )
    if not done.returncode:
        return None
    return done.stderr.strip().rpartition("\n")[2][:500] or f"exit status {done.returncode}"


def _ask(uri: str) -> None:
    from mlflow.pyfunc import load_model

    model = load_model(uri)
    for query in model.unwrap_python_model().bundle.queries:
        answer: Any = model.predict(QUESTIONS[query], params={"query": query})
        if answer.empty or answer.isna().any(axis=None):
            sys.exit(f"{query} gives no answer")


if __name__ == "__main__":
    _ask(sys.argv[1])
