"""Generates the synthetic sample. It never shares a folder with real data."""

from aspectra.data.sample import SampleSettings, generate
from aspectra_flows.params import SAMPLE
from aspectra_flows.stages.job import Job, NothingToDo
from aspectra_flows.stages.tables import save_table


def run(job: Job) -> str:
    if job.params["data"]["source"] != SAMPLE:
        raise NothingToDo("The workspace has data of its own.")
    sample = generate(SampleSettings(**job.params["sample"]), job.seed)
    save_table(sample.reviews, job.out / "synthetic_reviews.parquet")
    return f"{len(sample.reviews):,} synthetic reviews"
