"""The Prefect flow: one task a stage of `dvc.yaml`, then publishing, then promotion."""

from functools import partial
from pathlib import Path

from prefect import flow

from aspectra_flows import artifacts, params
from aspectra_flows.pipeline import Pipeline
from aspectra_flows.release import PROFILED, Decision, Release
from aspectra_flows.settings import check
from aspectra_flows.tasks import build, runner, task
from aspectra_flows.trial import Trial
from aspectra_flows.versioning import version_data
from aspectra_flows.workspace import Workspace


@flow(name="aspectra", persist_result=False, task_runner=runner())
def retrain(
    workspace: Path,
    trial: Trial = Trial(),  # noqa: B008  (Prefect draws the form from it)
    accept_data_change: bool = False,
) -> Decision:
    """Brings a workspace up to date, publishes it, and decides whether it becomes the champion.

    Args:
        workspace: The folder with the data and the settings.
        trial: Settings for this run alone.
        accept_data_change: Go on even if the reviews are unlike the champion's.
    """
    home, overrides = Workspace.open(workspace), trial.overrides()
    with home.lock() as lock:
        check(params.apply(home.params(), overrides), home.root)
        task("version", partial(version_data, home))()
        with Pipeline.open(home.trial(overrides) if overrides else home, lock) as pipeline:
            release = Release(home, pipeline, overrides)
            build(pipeline, reading := pipeline.up_to(PROFILED))
            artifacts.validation(pipeline.workspace)
            task("compare data", partial(release.compare_data, accept_data_change))()
            build(pipeline, [stage for stage in pipeline.graph() if stage not in reading])
            publication = task("publish", release.publish)()
            decision = task("promote", partial(release.promote, publication))()
    artifacts.verdict(home, decision)
    return decision
