"""A workspace: a folder with the pipeline, its settings, the data and all state."""

import fcntl
import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from aspectra.errors import InputError
from aspectra_flows import params
from aspectra_flows.params import Overrides, Params

GRAPH = "dvc.yaml"
RAW = "data/raw"  # where exports go

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def open(cls, path: Path | str) -> Self:
        root = Path(path).expanduser().resolve()
        if not ((root / GRAPH).is_file() and (root / params.FILE).is_file()):
            raise InputError(
                f"{root} is not a workspace. Name one with -w, or make one with `aspectra init`."
            )
        return cls(root)

    @property
    def state(self) -> Path:
        return self.root / ".aspectra"

    @property
    def build(self) -> Path:
        return self.root / "build"

    @property
    def reports(self) -> Path:
        return self.root / "reports"

    def params(self) -> Params:
        return params.read(self.root / params.FILE)

    @contextmanager
    def lock(self, name: str = "run") -> Iterator[int]:
        """Waits for any other holder. A process that inherits the descriptor holds it too."""
        if self.is_locked(name):
            log.warning("Waiting for another run in %s to end.", self.root)
        self.state.mkdir(exist_ok=True)
        with (self.state / f"{name}.lock").open("w") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield file.fileno()

    def is_locked(self, name: str = "run") -> bool:
        try:
            with (self.state / f"{name}.lock").open() as file:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except (BlockingIOError, FileNotFoundError) as error:
            return isinstance(error, BlockingIOError)
        return False

    def scratch(self, name: str) -> "Workspace":
        """An empty workspace with this one's graph and DVC cache."""
        root = self.state / name
        shutil.rmtree(root, ignore_errors=True)
        (root / ".dvc").mkdir(parents=True)
        (root / ".dvc/config").write_text(
            "[core]\nno_scm = true\ncheck_update = false\n[cache]\ndir = ../../../.dvc/cache\n"
        )
        shutil.copy(self.root / GRAPH, root)
        Workspace(root).state.mkdir()
        return Workspace(root)

    def trial(self, overrides: Overrides) -> "Workspace":
        """A scratch workspace with these settings, so that they cannot outlive their run.

        DVC restores from the cache every stage that the settings do not touch.
        """
        root = self.scratch("trial").root
        settings = params.apply(self.params(), overrides)
        paths = {name: params.lookup(settings, name) for name in params.PATHS}
        anchored = {
            name: str(self.root / path)
            for name, path in paths.items()
            if path not in (None, params.SAMPLE)
        }
        params.rewrite(self.root / params.FILE, root / params.FILE, overrides | anchored)
        return Workspace(root)
