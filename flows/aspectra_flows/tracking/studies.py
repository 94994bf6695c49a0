"""Logs the papers' studies: a plot each, and a child run of curves for each model in each."""

import polars as pl

from aspectra_flows.tracking.plots import study_plot
from aspectra_flows.tracking.registry import Registry
from aspectra_flows.tracking.runs import log_curve, open_run


def log_studies(registry: Registry, results: pl.DataFrame, data_version: str) -> str:
    client = registry.client
    with open_run(registry, "experiments", {"data_version": data_version}, {}, {}) as parent:
        client.log_text(parent, results.write_csv(), "studies.csv")
        for (study,), rows in results.group_by("study", maintain_order=True):
            client.log_figure(parent, study_plot(study, rows), f"{study}.png")
            for (model,), points in rows.group_by("model", maintain_order=True):
                tags = {"mlflow.parentRunId": parent, "study": study}
                with open_run(registry, f"{study}: {model}", tags, {}, {}) as child:
                    for (metric,), curve in points.group_by("metric", maintain_order=True):
                        log_curve(
                            registry, child, f"{study}_{metric}", curve.select("x", "value").rows()
                        )
    return f"MLflow run {parent}"
