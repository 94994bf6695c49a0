"""Addresses in MLflow's UI."""

import json
from urllib.parse import quote

from aspectra_flows.tracking.registry import Registry


def links(server: str, registry: Registry, version: str) -> dict[str, str]:
    run, experiment = registry.entry(version).run_id, registry.experiment
    children = registry.client.search_runs([experiment], f"tags.mlflow.parentRunId = '{run}'")
    runs = quote(json.dumps([child.info.run_id for child in children]))
    experiments = quote(json.dumps([experiment]))
    return {
        "The run": f"{server}/#/experiments/{experiment}/runs/{run}",
        "Its models side by side": f"{server}/#/compare-runs?runs={runs}&experiments={experiments}",
    }
