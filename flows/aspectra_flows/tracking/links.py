"""Addresses in MLflow's UI."""

import json
from urllib.parse import quote

from aspectra.evaluate.labels import TASKS
from aspectra_flows.tracking.registry import Registry


def runs_link(server: str, experiment: str) -> str:
    """Without the query, an experiment opens on a view that hides its runs."""
    return f"{server}/#/experiments/{experiment}/runs?workflowType=machine_learning"


def version_links(server: str, registry: Registry, version: str) -> dict[str, str]:
    """Its run, and each task's models side by side."""
    run, experiment = registry.entry(version).run_id, registry.experiment
    children = registry.client.search_runs([experiment], f"tags.mlflow.parentRunId = '{run}'")
    links = {"The run": f"{server}/#/experiments/{experiment}/runs/{run}"}
    for task, title in TASKS.items():
        if ids := [child.info.run_id for child in children if task in child.data.tags["task"]]:
            query = f"runs={quote(json.dumps(ids))}&experiments={quote(json.dumps([experiment]))}"
            links[f"{title}: the models side by side"] = f"{server}/#/compare-runs?{query}"
    return links
