"""The command that `dvc.yaml` gives each stage."""

from pathlib import Path

from aspectra_flows.stages.job import run_stage
from aspectra_flows.workspace import Workspace


def stage(name: str, model: str) -> None:
    Workspace.open(Path())
    print(run_stage(name, model))
