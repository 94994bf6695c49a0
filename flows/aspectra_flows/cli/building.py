"""The commands that make a workspace and train in it."""

import shlex
from pathlib import Path

from aspectra_flows import environment
from aspectra_flows.params import parse_overrides
from aspectra_flows.workspace import Workspace


def init(folder: Path, data: list[Path] | None, sample: bool, settings: list[str]) -> None:
    from aspectra_flows.creation import create

    workspace = create(folder, data or [], parse_overrides(settings))
    source = "the synthetic sample" if sample else "a copy of your reviews in data/raw"
    print(f"Made the workspace {workspace.root}, with {source}.")
    print(f"Its settings are in params.yaml. Next: aspectra run -w {shlex.quote(str(folder))}")


def run(workspace: Path, settings: list[str], as_json: bool) -> None:
    home, overrides = Workspace.open(workspace), parse_overrides(settings)
    environment.configure_prefect(home.state / "prefect")

    from aspectra_flows.cli.summary import show
    from aspectra_flows.flow import retrain

    show(home, retrain(home.root, overrides), as_json)


def publish(workspace: Path, as_json: bool) -> None:
    from aspectra_flows.cli.summary import show
    from aspectra_flows.release import release_built

    home = Workspace.open(workspace)
    show(home, release_built(home), as_json)
