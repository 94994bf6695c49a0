"""The commands that make a workspace and train in it."""

import shlex
from pathlib import Path

from aspectra_flows import progress
from aspectra_flows.params import apply, parse_overrides
from aspectra_flows.servers.orchestrator import orchestrator
from aspectra_flows.workspace import Workspace


def init(folder: Path, data: list[Path] | None, sample: bool, settings: list[str]) -> None:
    from aspectra_flows.cli import inspection
    from aspectra_flows.creation import create

    overrides = parse_overrides(settings)
    if data:
        inspection.show(account := inspection.examine(data, overrides))
        account.insist()
        print()
    workspace = create(folder, data or [], overrides)
    source = "the synthetic sample" if sample else "a copy of your reviews in data/raw"
    print(f"Made the workspace {workspace.root}, with {source}.")
    print(f"Its settings are in params.yaml. Next: aspectra run -w {shlex.quote(str(folder))}")


def run(workspace: Path, settings: list[str], accept_data_change: bool, as_json: bool) -> None:
    home = Workspace.open(workspace)
    with orchestrator(home) as connect:
        with progress.working("Starting Prefect"):
            from aspectra_flows.cli.summary import show
            from aspectra_flows.flow import retrain
            from aspectra_flows.settings import check
            from aspectra_flows.trial import Trial

            trial = Trial(settings=settings)
            check(apply(home.params(), trial.overrides()), home.root)
            connect()
        decision = retrain(home.root, trial, accept_data_change)
    show(home, decision, as_json)


def experiments(workspace: Path, as_json: bool) -> None:
    home = Workspace.open(workspace)
    with orchestrator(home) as connect:
        with progress.working("Starting Prefect"):
            from aspectra_flows.cli.summary import show_studies
            from aspectra_flows.experiments import experiments

            connect()
        results = experiments(home.root)
    show_studies(results, as_json)


def publish(workspace: Path, accept_data_change: bool, as_json: bool) -> None:
    from aspectra_flows.cli.summary import show
    from aspectra_flows.release import release_built

    home = Workspace.open(workspace)
    show(home, release_built(home, accept_data_change), as_json)
