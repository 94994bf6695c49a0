"""One run of one stage: its settings, its folder, and what earlier stages built."""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from aspectra.errors import InputError
from aspectra_flows import params
from aspectra_flows.params import Params

BUILD = Path("build")
REPORTS = Path("reports")
SKIPPED = "skipped.txt"


class NothingToDo(Exception):
    """The data gives this stage no work. It writes why, and succeeds."""


@dataclass(frozen=True)
class Job:
    params: Params
    out: Path
    model: str  # which one, for a stage that runs once a model

    @property
    def seed(self) -> int:
        return int(self.params["seed"])


def run_stage(name: str, model: str = "") -> str:
    """Runs a stage in the current folder, and returns its one-line account."""
    if not (name.isidentifier() and find_spec(f"{__package__}.{name}")) or re.search(r"\W", model):
        raise InputError(f"dvc.yaml has no stage {name} {model}".strip() + ".")
    out = BUILD / name / model
    with unchanged(Path(params.FILE)):
        job = Job(params.read(Path(params.FILE)), out, model)
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir(parents=True)
        try:
            return str(import_module(f"{__package__}.{name}").run(job))
        except NothingToDo as why:
            (out / SKIPPED).write_text(str(why), encoding="utf-8")
            return f"nothing to do: {why}"


@contextmanager
def unchanged(path: Path) -> Iterator[None]:
    """Fails if `path` is edited meanwhile, or DVC would cache old results under its new hash."""

    def state() -> list[tuple[Path, int, int]]:
        files = (file for file in [path, *sorted(path.rglob("*"))] if file.is_file())
        return [(file, file.stat().st_mtime_ns, file.stat().st_size) for file in files]

    before = state()
    yield
    if state() != before:
        raise InputError(f"{path} changed while it was in use. Run again.")


def why_skipped(folder: Path) -> str | None:
    note = folder / SKIPPED
    return note.read_text(encoding="utf-8") if note.exists() else None


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def save_json(value: Any, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
