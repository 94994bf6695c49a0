"""A workspace as a DVC repository, and the versions of its exports."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from dvc.config import Config
from dvc.dvcfile import Lockfile
from dvc.exceptions import DvcException
from dvc.repo import Repo

from aspectra_flows.errors import RunError
from aspectra_flows.workspace import RAW, Workspace

LOCK = "dvc.lock"


@contextmanager
def repository(workspace: Workspace, **options: Any) -> Iterator[Any]:
    root = workspace.root
    logging.getLogger("dvc").setLevel(logging.CRITICAL)  # which also hides its progress bars
    if not any((folder / ".git").exists() for folder in (root, *root.parents)):
        with Config(str(root / ".dvc")).edit("local") as config:
            config["core"]["no_scm"] = True  # the workspace was unpacked, or there is no git
    try:
        with Repo(str(root), **options) as repo:
            _mend(workspace, repo)
            yield repo
    except DvcException as error:
        raise RunError(
            f"DVC failed: {error}" + f" ({error.__cause__})" * bool(error.__cause__)
        ) from error


def version_data(workspace: Workspace) -> str | None:
    """Puts new exports in DVC's cache, and leaves the files themselves untouched."""
    folder, pointer = workspace.root / RAW, workspace.root / f"{RAW}.dvc"
    with repository(workspace) as repo:
        if not folder.is_dir() or (pointer.exists() and not repo.status([str(pointer)])):
            return None
        repo.add(str(folder), relink=False)
    return f"a new version of {RAW}"


def _mend(workspace: Workspace, repo: Any) -> None:
    """Removes what a crash or a full disk cut short. DVC writes each again, from its cache."""
    root = workspace.root
    readers: dict[str, Callable[[Path], object]] = {
        LOCK: lambda path: Lockfile(repo, str(path)).load(),
        ".dvc/tmp/rwlock": lambda path: json.loads(path.read_bytes()),
        f"{RAW}.dvc": lambda path: path.read_bytes(),
    }
    for name, read in readers.items():
        try:
            whole = not (root / name).exists() or read(root / name)
        except (DvcException, ValueError):
            whole = False
        if not whole:
            (root / name).unlink()
