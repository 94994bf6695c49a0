"""The Prefect flow that repeats the papers' studies on a workspace's reviews."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import polars as pl
from prefect import flow

from aspectra.errors import InputError
from aspectra.experiments.perplexity import by_sweeps_and_topics
from aspectra.experiments.sparsity import by_sparsity
from aspectra.experiments.tensor_size import by_tensor_size
from aspectra.text.embedding import Embeddings
from aspectra.topics.model import TopicSettings
from aspectra_flows.params import Params
from aspectra_flows.pipeline import Pipeline
from aspectra_flows.settings import check
from aspectra_flows.stages.job import BUILD, why_skipped
from aspectra_flows.stages.recommenders import feedback, trained
from aspectra_flows.stages.tables import reviews, studied
from aspectra_flows.tasks import build, runner, task
from aspectra_flows.tracking.registry import Registry
from aspectra_flows.tracking.studies import log_studies
from aspectra_flows.versioning import version_data
from aspectra_flows.workspace import Workspace

Study = Callable[[], pl.DataFrame]


@flow(name="aspectra-experiments", persist_result=False, task_runner=runner())
def experiments(workspace: Path) -> pl.DataFrame:
    """Repeats the papers' studies and plots them in MLflow. It registers no model."""
    home, found = Workspace.open(workspace), []

    def measure(study: Study) -> str:
        found.append(study())
        return f"{len(found[-1])} figures"

    with home.lock() as lock:
        check(settings := home.params(), home.root)
        task("version", partial(version_data, home))()
        with Pipeline.open(home, lock) as pipeline:
            build(pipeline, pipeline.up_to("blend"))
            for name, study in _studies(settings).items():
                task(name, partial(measure, study))()
            if not any(map(len, found)):
                raise InputError("These reviews and settings allow none of the studies.")
            results, data = pl.concat(found), pipeline.data_version()
            task("plot", partial(log_studies, Registry.of(home), results, data))()
    return results


def _studies(settings: Params) -> dict[str, Study]:
    """Those that the data and the trained models allow."""
    studies: dict[str, Study] = {}
    seed = settings["seed"]
    if not why_skipped(BUILD / "blend"):
        models, train, test = trained(settings), feedback("train"), reviews("test")
        studies["tensor size"] = partial(by_tensor_size, models, train, test, seed)
        if "pore" in models and len(train.opinions):
            studies["sparsity"] = partial(by_sparsity, models["pore"], train, test, seed)
    if not why_skipped(BUILD / "label"):
        studies["perplexity"] = partial(
            by_sweeps_and_topics,
            studied("train")[1],
            studied("test")[1],
            Embeddings.load(BUILD / "embed/model"),
            TopicSettings(**settings["topics"]),
            seed,
        )
    return studies
