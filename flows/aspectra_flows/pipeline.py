"""A workspace's DVC pipeline: its graph, what is stale in it, and its stages as processes."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from dvc.repo import Repo
from networkx import lexicographical_topological_sort
from ruamel.yaml import YAML

from aspectra.errors import InputError
from aspectra_flows import environment
from aspectra_flows.errors import ERROR_MARK, RESULT_MARK, RunError
from aspectra_flows.workspace import RAW, Workspace

FIRST = "prepare"  # always runs, and decides what else is stale

Graph = dict[str, list[str]]  # each stage, after the stages that it needs


@dataclass
class Pipeline:
    """Leaving it as a context ends every process that it still runs."""

    workspace: Workspace
    lock: int  # the workspace lock's descriptor, so that DVC holds it even if we are killed
    _running: set[int] = field(default_factory=set)
    _closed: bool = False
    _guard: threading.Lock = field(default_factory=threading.Lock)

    def __enter__(self) -> "Pipeline":
        root = self.workspace.root
        if not any((folder / ".git").exists() for folder in (root, *root.parents)):
            self._dvc("config", "--local", "core.no_scm", "true")  # unpacked, or no git here
        return self

    def __exit__(self, *_: object) -> None:
        with self._guard:
            self._closed = True
            for group in self._running:
                with suppress(ProcessLookupError):
                    os.killpg(group, signal.SIGKILL)

    def graph(self) -> Graph:
        with self._repo() as repo:
            needs = repo.index.graph.subgraph(stage for stage in repo.index.stages if stage.cmd)
            order = lexicographical_topological_sort(needs.reverse(), key=lambda stage: stage.name)
            return {stage.name: sorted(need.name for need in needs[stage]) for stage in order}

    def stale(self) -> set[str]:
        """The stages whose inputs or outputs are not those in the lock file."""
        with self._repo() as repo:
            # Asked from another folder, DVC puts the path of dvc.yaml before each name.
            return {address.rpartition(":")[2] for address in repo.status()} - {FIRST}

    def reproduce(self, stage: str) -> str | None:
        """The stage's account of its work, or None if DVC had its outputs already."""
        accounts = self._dvc("repro", "--single-item", stage)
        return accounts[0] if accounts else None

    def version_data(self) -> str | None:
        """Puts new exports in DVC's cache, and leaves the files themselves untouched."""
        root, pointer = self.workspace.root, f"{RAW}.dvc"
        if not (root / RAW).is_dir():
            return None
        if (root / pointer).exists():
            with self._repo() as repo:
                if not repo.status([str(root / pointer)]):
                    return None
        self._dvc("add", "--no-relink", RAW)
        return f"a new version of {RAW}"

    def data_version(self) -> str:
        """DVC's hash of the review files that were read."""
        source = Path(self.workspace.params()["data"]["source"])
        inputs = {Path(entry["path"]): entry["md5"] for entry in self.locked()["ingest"]["deps"]}
        return str(inputs[source])

    def push(self) -> None:
        with self._repo() as repo:
            has_remote = "remote" in repo.config["core"]
        if has_remote:
            self._dvc("push")

    def locked(self) -> dict[str, Any]:
        """The lock file's entries for today's graph. It also keeps those of removed stages."""
        entries = YAML(typ="safe").load(self.workspace.root / "dvc.lock")["stages"]
        return {stage: entries[stage] for stage in self.graph()}

    def key(self) -> str:
        """A hash of the settings in use and of all that was built, wherever the data lies."""
        facts = {}
        for stage, entry in self.locked().items():
            settings = entry.get("params", {}).get("params.yaml", {})
            settings.pop("data.source", None)
            facts[stage] = [settings, [output["md5"] for output in entry["outs"]]]
        return sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()

    def _repo(self) -> Any:
        return Repo(str(self.workspace.root))

    def _dvc(self, *arguments: str) -> list[str]:
        with self._guard:
            if self._closed:
                raise RunError("The run has ended.")
            process = subprocess.Popen(
                [sys.executable, "-m", "dvc", "--wait-for-lock", *arguments],
                cwd=self.workspace.root,
                env=environment.for_stages(),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                pass_fds=[self.lock],
                process_group=0,  # one signal then reaches DVC and its stage
            )
            self._running.add(process.pid)
        output, _ = process.communicate()
        with self._guard:
            self._running.remove(process.pid)

        if not process.returncode:
            return _marked(output, RESULT_MARK)
        if faults := _marked(output, ERROR_MARK):
            raise InputError(faults[0])
        raise RunError(f"`dvc {' '.join(arguments)}` failed:\n{output.strip()}")


def _marked(output: str, mark: str) -> list[str]:
    return [line.removeprefix(mark) for line in output.split("\n") if line.startswith(mark)]
