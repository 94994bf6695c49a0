"""Logs a built pipeline to MLflow: a parent run, a child run a model, and the bundle."""

import json
import time
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mlflow.entities import LoggedModel, LoggedModelOutput, Metric, Param
from mlflow.pyfunc import save_model

from aspectra.evaluate.contest import Leaderboard
from aspectra_flows import params
from aspectra_flows.params import Overrides
from aspectra_flows.pipeline import Pipeline
from aspectra_flows.tracking.plots import leaderboard_plot
from aspectra_flows.tracking.pyfunc import ENTRY_POINT, SIGNATURE
from aspectra_flows.tracking.registry import Registry
from aspectra_flows.tracking.store import NAME, PACKAGE

RECORDS = ("dvc.lock", params.FILE, "reports/metrics.json", "reports/report.html")


def log_run(registry: Registry, pipeline: Pipeline, overrides: Overrides) -> LoggedModel:
    built = pipeline.workspace
    settings = built.params()
    leaderboard = Leaderboard.load(built.build / "evaluate/leaderboard")
    synthetic = settings["data"]["source"] == params.SAMPLE
    tags = {
        "data_version": pipeline.data_version(),
        "data": "synthetic sample" if synthetic else "reviews",
        "overrides": json.dumps(overrides, ensure_ascii=False),
    } | {f"best_{task}": contest.winner for task, contest in leaderboard.contests.items()}

    name = "trial" if overrides else "retrain"
    with open_run(
        registry, name, tags, params.flatten(settings), leaderboard.headlines()
    ) as parent:
        for path in RECORDS:
            registry.client.log_artifact(parent, str(built.root / path))
        registry.client.log_figure(parent, leaderboard_plot(leaderboard), "leaderboard.png")
        for entry in leaderboard.entries():
            child_tags = {"mlflow.parentRunId": parent, "task": ", ".join(entry.tasks)}
            chosen = params.flatten(entry.settings)
            with open_run(registry, entry.model, child_tags, chosen, entry.scores) as child:
                for metric, curve in entry.curves.items():
                    log_curve(registry, child, metric, enumerate(curve, 1))
        return _log_bundle(registry, parent, built.build / PACKAGE)


@contextmanager
def open_run(
    registry: Registry,
    name: str,
    tags: dict[str, str],
    settings: Mapping[str, Any],
    scores: Mapping[str, float],
) -> Iterator[str]:
    client, now = registry.client, int(time.time() * 1000)
    run = client.create_run(registry.experiment, run_name=name, tags=tags).info.run_id
    status = "FAILED"
    try:
        client.log_batch(
            run,
            metrics=[Metric(key, score, now, 0) for key, score in scores.items()],
            params=[Param(key, str(value)) for key, value in settings.items()],
        )
        yield run
        status = "FINISHED"
    finally:
        client.set_terminated(run, status)


def log_curve(registry: Registry, run: str, name: str, points: Iterable[tuple[int, float]]) -> None:
    """MLflow draws a metric with steps as a curve."""
    now = int(time.time() * 1000)
    registry.client.log_batch(run, [Metric(name, value, now, step) for step, value in points])


def _log_bundle(registry: Registry, run: str, package: Path) -> LoggedModel:
    client = registry.client
    model = client.create_logged_model(registry.experiment, NAME, source_run_id=run)
    with TemporaryDirectory() as scratch, warnings.catch_warnings():
        # An example would fix one input schema, and the bundle answers three kinds of table.
        warnings.filterwarnings("ignore", ".*An input example was not provided")
        entry_point, folder = Path(scratch, "model.py"), str(Path(scratch, "model"))
        entry_point.write_text(ENTRY_POINT)
        save_model(
            folder,
            python_model=str(entry_point),
            artifacts={PACKAGE: str(package)},
            signature=SIGNATURE,
            pip_requirements=[f"aspectra=={version('aspectra')}"],
        )
        client.log_model_artifacts(model.model_id, folder)
    client.log_outputs(run, [LoggedModelOutput(model.model_id, 0)])
    return client.finalize_logged_model(model.model_id, "READY")
