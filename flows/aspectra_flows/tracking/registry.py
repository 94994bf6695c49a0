"""The registered model `aspectra`: its versions, their verdicts, and who is champion."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from mlflow import MlflowClient
from mlflow.artifacts import download_artifacts
from mlflow.entities import LoggedModel
from mlflow.entities.model_registry import ModelVersion, RegisteredModel

from aspectra.errors import InputError
from aspectra.evaluate.promotion import Verdict
from aspectra_flows.tracking import store
from aspectra_flows.tracking.database import relocate
from aspectra_flows.tracking.store import CHALLENGER, CHAMPION, NAME, PACKAGE
from aspectra_flows.workspace import Workspace

CROWNED = "crowned."  # a version has one such tag for each time that it became champion


@dataclass(frozen=True, order=True)
class Reign:
    since: str
    version: str
    reason: str
    fallback: str | None  # the version that a rollback returns to


@dataclass(frozen=True)
class Registry:
    uri: str
    client: MlflowClient
    experiment: str

    @classmethod
    def of(cls, workspace: Workspace) -> Self:
        uri, client, artifacts = (
            store.store(workspace),
            store.connect(workspace),
            store.artifact_root(workspace),
        )
        if experiment := client.get_experiment_by_name(NAME):
            moved = experiment.artifact_location != artifacts and artifacts.startswith("file:")
            if moved and not store.shared_store():
                relocate(workspace.root / store.DATABASE, experiment.artifact_location, artifacts)
            return cls(uri, client, experiment.experiment_id)
        location = None if uri.startswith("http") else artifacts  # a server has its own
        return cls(uri, client, client.create_experiment(NAME, location))

    def versions(self) -> list[ModelVersion]:
        """Oldest first."""
        found = self.client.search_model_versions(f"name = '{NAME}'")
        return sorted(found, key=lambda entry: int(entry.version))

    def entry(self, name: str) -> ModelVersion:
        """The version with this number, or the one that this run published."""
        for entry in (versions := self.versions()):
            if name in (str(entry.version), f"version-{entry.version}", entry.run_id):
                return entry
        known = (
            f"The latest is {versions[-1].version}." if versions else "Nothing is published yet."
        )
        raise InputError(f"There is no version {name}. {known}")

    def find(self, key: str) -> str | None:
        """The version that was published with this key."""
        versions = self.client.search_model_versions(f"name = '{NAME}' and tags.build = '{key}'")
        return str(versions[0].version) if versions else None

    def register(self, model: LoggedModel, key: str, facts: dict[str, Any]) -> str:
        if not self._registered():
            self.client.create_registered_model(NAME)
        tags = {"build": key} | {name: json.dumps(fact) for name, fact in facts.items()}
        version = self.client.create_model_version(
            NAME, model.artifact_location, model.source_run_id, tags, model_id=model.model_id
        )
        return str(version.version)

    def fact(self, version: str, name: str) -> Any:
        return json.loads(self.client.get_model_version(NAME, version).tags[name])

    def note(self, name: str) -> Any:
        """What `set_note` stored on the registered model, or None."""
        model = self._registered()
        return json.loads(model.tags.get(name, "null")) if model else None

    def set_note(self, name: str, value: Any) -> None:
        self.client.set_registered_model_tag(NAME, name, json.dumps(value))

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
        if verdict.promoted:
            self.crown(version, verdict.reason, self.version(CHAMPION))
        else:
            self.client.set_registered_model_alias(NAME, CHALLENGER, version)

    def crown(self, version: str, reason: str, fallback: str | None) -> None:
        now = datetime.now(UTC)
        reign = json.dumps(asdict(Reign(now.isoformat(), version, reason, fallback)))
        self.client.set_model_version_tag(NAME, version, f"{CROWNED}{now:%Y%m%dT%H%M%S.%f}", reign)
        self.client.set_registered_model_alias(NAME, CHAMPION, version)
        if self.version(CHALLENGER) == version:
            self.client.delete_registered_model_alias(NAME, CHALLENGER)

    def reigns(self) -> list[Reign]:
        """Who became champion and why, oldest first."""
        tags = (tag for entry in self.versions() for tag in entry.tags.items())
        return sorted(
            Reign(**json.loads(value)) for name, value in tags if name.startswith(CROWNED)
        )

    def source(self, version: str) -> str:
        return self.client.get_model_version_download_uri(NAME, version)

    @contextmanager
    def package(self, version: str) -> Iterator[Path]:
        """A version's package as a local folder, for the length of the block."""
        with TemporaryDirectory() as folder:
            uri = f"{self.source(version)}/artifacts/{PACKAGE}"
            yield Path(download_artifacts(uri, dst_path=folder, tracking_uri=self.uri))

    def _registered(self) -> RegisteredModel | None:
        return next(iter(self.client.search_registered_models(f"name = '{NAME}'")), None)
