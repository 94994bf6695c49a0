"""Reads the review files into one table."""

from pathlib import Path

from aspectra.data.ingest import ingest
from aspectra.data.settings import DataSettings
from aspectra_flows.stages.job import Job, save_table, unchanged


def run(job: Job) -> str:
    settings = DataSettings(**job.params["data"])
    with unchanged(source := Path(settings.source)):
        cells = ingest([source], settings.columns)
    save_table(cells, job.out / "cells.parquet")
    found = [column.name for column in cells.drop("file", "row") if column.count()]
    return f"{len(cells):,} rows with {', '.join(found) or 'nothing in them'}"
