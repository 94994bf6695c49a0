"""Learns the two hybrids, which weigh the tuned recommenders with signals of their own."""

from aspectra.recommend.blend import HYBRIDS
from aspectra_flows.stages.job import Job, NothingToDo
from aspectra_flows.stages.recommenders import feedback, trained


def run(job: Job) -> str:
    train = feedback("train", words=True)
    if why := train.lack():
        raise NothingToDo(why)
    if not (models := trained(job.params)):
        raise NothingToDo("recommend.models names no model.")
    for task, kind in HYBRIDS.items():
        kind.of(models, train, job.params["split"]["by"], job.seed).save(job.out / task)
    return f"hybrids of {len(models)} models, for ratings and for lists"
