"""Where a workspace's runs and models are kept, and a client for that place."""

import os
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from aspectra_flows.tracking.database import location
from aspectra_flows.workspace import Workspace

if TYPE_CHECKING:
    from mlflow import MlflowClient

NAME = "aspectra"  # of the registered model, and of the experiment
CHAMPION, CHALLENGER = "champion", "challenger"
PACKAGE = "package"  # the `package` stage's folder, as an artifact of the model
DATABASE = "mlflow.db"  # MLflow's own default, so that it works unconfigured inside a workspace
ARTIFACTS = "mlartifacts"


def shared_store() -> str | None:
    return os.environ.get("MLFLOW_TRACKING_URI")


def store(workspace: Workspace) -> str:
    """It may hold a password, so it is never printed or logged."""
    return shared_store() or f"sqlite:///{quote(str(workspace.root / DATABASE))}"


def artifact_root(workspace: Workspace) -> str:
    return os.environ.get("MLFLOW_DEFAULT_ARTIFACT_ROOT") or (workspace.root / ARTIFACTS).as_uri()


def exists(workspace: Workspace) -> bool:
    return bool(shared_store()) or (workspace.root / DATABASE).exists()


def local_champion(workspace: Workspace) -> Path | None:
    """The champion's package, if the workspace holds both it and the store."""
    if shared_store() or not exists(workspace):
        return None
    root = (workspace.root / ARTIFACTS).as_uri() + "/"
    found = location(workspace.root / DATABASE, NAME, CHAMPION) or ""
    if not found.startswith(root):
        return None
    return workspace.root / ARTIFACTS / unquote(found.removeprefix(root)) / "artifacts" / PACKAGE


def connect(workspace: Workspace) -> "MlflowClient":
    from mlflow import MlflowClient

    if not exists(workspace):
        _create(workspace)
    return MlflowClient(store(workspace), store(workspace))


def _create(workspace: Workspace) -> None:
    """Under another name at first: MLflow cannot open a database that it left half made."""
    from mlflow import MlflowClient

    with workspace.lock("store"):
        if not exists(workspace):
            draft = workspace.state / f"{os.getpid()}.{DATABASE}"
            MlflowClient(f"sqlite:///{quote(str(draft))}").search_experiments()
            draft.rename(workspace.root / DATABASE)
