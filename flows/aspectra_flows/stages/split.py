"""Puts each review in the train, validation or test part."""

from typing import get_args

from aspectra.data.scale import Scale
from aspectra.data.split import Part, SplitSettings, split
from aspectra.errors import InputError
from aspectra_flows.stages.job import BUILD, Job
from aspectra_flows.stages.tables import save_partitions, table


def run(job: Job) -> str:
    reviews = split(table("validate/reviews"), SplitSettings(**job.params["split"]))
    sizes = {part: len(reviews.filter(part=part)) for part in get_args(Part)}
    if not sizes["train"]:
        raise InputError(f"{len(reviews)} reviews leave none to train on. Add more reviews.")
    partitions = reviews.iter_slices(job.params["compute"]["partition_reviews"])
    save_partitions(partitions, job.out / "reviews")
    Scale.load(BUILD / "validate/scale").save(job.out / "scale")
    return ", ".join(f"{size:,} {part}" for part, size in sizes.items())
