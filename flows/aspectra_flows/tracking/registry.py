"""The registered model `aspectra`: its versions, their aliases and their verdicts."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self
from urllib.parse import quote

from mlflow import MlflowClient
from mlflow.artifacts import download_artifacts
from mlflow.entities import LoggedModel
from mlflow.entities.model_registry import RegisteredModel

from aspectra.evaluate.promotion import Verdict
from aspectra_flows.tracking.relocation import relocate
from aspectra_flows.workspace import Workspace

NAME = "aspectra"  # of the experiment too
CHAMPION, CHALLENGER = "champion", "challenger"
DATABASE = "mlflow.db"  # MLflow's own default, so that it works unconfigured inside a workspace
ARTIFACTS = "mlartifacts"
PACKAGE = "package"  # the `package` stage's folder, as an artifact of the model


def store(workspace: Workspace) -> str:
    """The workspace's own store, or the one that `MLFLOW_TRACKING_URI` names."""
    own = f"sqlite:///{quote(str(workspace.root / DATABASE))}"
    return os.environ.get("MLFLOW_TRACKING_URI") or own


@dataclass(frozen=True)
class Registry:
    uri: str
    client: MlflowClient
    experiment: str

    @staticmethod
    def exists(workspace: Workspace) -> bool:
        return bool(os.environ.get("MLFLOW_TRACKING_URI")) or (workspace.root / DATABASE).exists()

    @classmethod
    def of(cls, workspace: Workspace) -> Self:
        database, artifacts = workspace.root / DATABASE, (workspace.root / ARTIFACTS).as_uri()
        shared = os.environ.get("MLFLOW_TRACKING_URI")
        uri = store(workspace)
        client = MlflowClient(uri, uri)
        if experiment := client.get_experiment_by_name(NAME):
            if not shared and experiment.artifact_location != artifacts:
                relocate(database, experiment.artifact_location, artifacts)
            return cls(uri, client, experiment.experiment_id)
        return cls(uri, client, client.create_experiment(NAME, None if shared else artifacts))

    def find(self, key: str) -> str | None:
        """The version that was published with this key."""
        versions = self.client.search_model_versions(f"name = '{NAME}' and tags.build = '{key}'")
        return str(versions[0].version) if versions else None

    def register(self, model: LoggedModel, key: str) -> str:
        if not self._registered():
            self.client.create_registered_model(NAME)
        version = self.client.create_model_version(
            NAME,
            model.artifact_location,
            model.source_run_id,
            {"build": key},
            model_id=model.model_id,
        )
        return str(version.version)

    def version(self, alias: str) -> str | None:
        model = self._registered()
        return str(model.aliases[alias]) if model and alias in model.aliases else None

    def record(self, version: str, verdict: Verdict) -> None:
        """Stores the verdict on the version, then gives it the alias that it has earned."""
        tags = {
            "verdict": "promoted" if verdict.promoted else "not promoted",
            "reason": verdict.reason,
            "comparisons": json.dumps([asdict(comparison) for comparison in verdict.comparisons]),
        }
        for name, value in tags.items():
            self.client.set_model_version_tag(NAME, version, name, value)
        alias = CHAMPION if verdict.promoted else CHALLENGER
        self.client.set_registered_model_alias(NAME, alias, version)
        if verdict.promoted and self.version(CHALLENGER) == version:
            self.client.delete_registered_model_alias(NAME, CHALLENGER)

    @contextmanager
    def package(self, version: str) -> Iterator[Path]:
        """A version's package as a local folder, for the length of the block."""
        model = self.client.get_model_version_download_uri(NAME, version)
        with TemporaryDirectory() as folder:
            uri = f"{model}/artifacts/{PACKAGE}"
            yield Path(download_artifacts(uri, dst_path=folder, tracking_uri=self.uri))

    def _registered(self) -> RegisteredModel | None:
        return next(iter(self.client.search_registered_models(f"name = '{NAME}'")), None)
