"""Reads the review files into one table."""

from pathlib import Path

from aspectra.data.ingest import ingest
from aspectra.data.settings import DataSettings
from aspectra.data.table import COLUMNS
from aspectra_flows.stages.job import Job, unchanged
from aspectra_flows.stages.tables import save_table


def run(job: Job) -> str:
    settings = DataSettings(**job.params["data"])
    with unchanged(source := Path(settings.source)):
        cells = ingest([source], settings.columns)
    save_table(cells, job.out / "cells.parquet")
    found = [name for name in COLUMNS if cells[name].count()]
    return f"{len(cells):,} rows with {', '.join(found) or 'nothing in them'}"
