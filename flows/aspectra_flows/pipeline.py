"""A workspace's DVC pipeline: its graph, its lock file, and the running of one stage."""

import json
import threading
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from dvc.repo import lock_repo
from dvc.stage.cache import RunCacheNotFoundError
from networkx import lexicographical_topological_sort
from ruamel.yaml import YAML

from aspectra.errors import InputError
from aspectra_flows.errors import RunError
from aspectra_flows.versioning import LOCK, repository
from aspectra_flows.workers import Workers
from aspectra_flows.workspace import Workspace

FIRST = "prepare"  # always runs, and decides what else is stale

Graph = dict[str, list[str]]  # each stage, after the stages that it needs


@dataclass
class Pipeline:
    workspace: Workspace
    _repo: Any
    _workers: Workers
    _guard: threading.Lock = field(default_factory=threading.Lock)
    _closed: bool = False

    @classmethod
    @contextmanager
    def open(cls, workspace: Workspace, lock: int) -> Iterator[Self]:
        """Keeps any other DVC command out for the block, and then ends what is still running."""
        with (
            chdir(workspace.root),  # DVC's run cache reads paths from the current folder
            repository(workspace) as repo,
            lock_repo(repo),
            Workers(workspace, lock) as workers,
        ):
            pipeline = cls(workspace, repo, workers)
            try:
                yield pipeline
            finally:
                with pipeline._turn():
                    pipeline._closed = True

    def graph(self) -> Graph:
        needs = self._repo.index.graph.subgraph(self._stages().values())
        order = lexicographical_topological_sort(
            needs.reverse(), key=lambda stage: (stage.name != FIRST, stage.name)
        )
        return {stage.name: sorted(need.name for need in needs[stage]) for stage in order}

    def up_to(self, last: str) -> list[str]:
        """A stage, after all those that it needs."""
        graph, wanted = self.graph(), {last}
        for stage in reversed(graph):
            if stage in wanted:
                wanted.update(graph[stage])
        return [stage for stage in graph if stage in wanted]

    def reproduce(self, name: str, anew: bool = False) -> str | None:
        """The stage's account of its work, or None if DVC had its outputs already.

        These are the steps of `dvc repro --single-item`, taken apart so that stages can run side
        by side without each starting DVC and Python again.
        """
        with self._turn():
            stage = self._stages()[name]
            if not stage.changed():
                return None
            stage.remove_outs()
            restored = not anew and self._restore(stage)
        commands = stage.cmd if isinstance(stage.cmd, list) else stage.cmd.splitlines()
        accounts = [] if restored else [self._workers.run(command) for command in commands]
        with self._turn():
            stage.save()
            stage.commit()
            stage.dump(update_pipeline=False)
        return accounts[-1] if accounts else None

    def require_fresh(self) -> None:
        if stale := [n for n, stage in self._stages().items() if n != FIRST and stage.changed()]:
            raise InputError(
                f"{', '.join(stale)} must run before publishing. Use `dvc repro` or `aspectra run`."
            )

    def data_version(self) -> str:
        """DVC's hash of the review files that were read."""
        source = Path(self.workspace.params()["data"]["source"])
        inputs = {Path(entry["path"]): entry["md5"] for entry in self._locked()["ingest"]["deps"]}
        return str(inputs[source])

    def key(self) -> str:
        """A hash of the settings in use and of all that was built, wherever the data lies."""
        facts = {}
        for stage, entry in self._locked().items():
            settings = entry.get("params", {}).get("params.yaml", {})
            settings.pop("data.source", None)
            facts[stage] = [settings, [output["md5"] for output in entry.get("outs", [])]]
        return sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()

    def push(self) -> None:
        if "remote" in self._repo.config["core"]:
            self._repo.push()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """DVC takes one thread at a time, and none of a failed run once its locks are given up."""
        with self._guard:
            if self._closed:
                raise RunError("The run has ended.")
            yield

    def _stages(self) -> dict[str, Any]:
        return {stage.name: stage for stage in self._repo.index.stages if stage.cmd}

    def _restore(self, stage: Any) -> bool:
        try:
            self._repo.stage_cache.restore(stage)
        except RunCacheNotFoundError:
            return False
        return True

    def _locked(self) -> dict[str, Any]:
        """The lock file's entries for today's graph. It also keeps those of removed stages."""
        entries = YAML(typ="safe").load(self.workspace.root / LOCK)["stages"]
        return {stage: entries[stage] for stage in self._stages()}
