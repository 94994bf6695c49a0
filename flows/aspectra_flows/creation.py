"""Makes a new workspace."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from aspectra.errors import InputError
from aspectra_flows import history, params
from aspectra_flows.params import TEMPLATE, Overrides
from aspectra_flows.settings import check
from aspectra_flows.workspace import GRAPH, RAW, Workspace

FILES = {
    ".dvc/config": "[core]\n    analytics = false\n    check_update = false\n",
    ".dvc/.gitignore": "/config.local\n/tmp\n/cache\n",
    ".dvcignore": ".gitignore\n/.aspectra\n/mlartifacts\n",
    ".gitignore": f"/.aspectra/\n/build/\n/{RAW}\n/mlartifacts/\n/mlflow.db*\n/reports/\n",
}


def create(root: Path, data: Sequence[Path], overrides: Overrides) -> Workspace:
    """A workspace with copies of these files or folders, or with the sample if there are none.

    The settings are checked first, so that a refusal leaves nothing behind.
    """
    root = root.expanduser().resolve()
    if root.exists() and (root.is_file() or any(root.iterdir())):
        raise InputError(f"{root} is not an empty folder. Name a new one.")
    if "data.source" in overrides:
        raise InputError("Give the reviews with --data, not with --set data.source.")
    settings = params.apply(params.read(TEMPLATE / params.FILE), overrides)
    check(params.apply(settings, {"data.source": params.SAMPLE}), Path())
    for source in data:
        if root.is_relative_to(source.resolve()):
            raise InputError(f"{root} is inside {source}. Make the workspace somewhere else.")

    for name, content in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content)
    shutil.copyfile(TEMPLATE / GRAPH, root / GRAPH)
    for source in data:
        _copy(source, root / RAW)
    paths = {"data.source": RAW if data else params.SAMPLE}
    for name, folder in params.RESOURCES.items():
        if source := params.lookup(settings, name):
            copy = _copy(Path(source), root / "resources" / folder)
            paths[name] = copy.relative_to(root).as_posix()
    params.rewrite(TEMPLATE / params.FILE, root / params.FILE, overrides | paths)

    workspace = Workspace(root)
    history.begin(workspace)
    return workspace


def _copy(source: Path, folder: Path) -> Path:
    """Two sources of one name are both kept."""
    folder.mkdir(parents=True, exist_ok=True)
    name = Path(source.resolve().name.lstrip("."))
    target, number = folder / name, 1
    while target.exists():
        number += 1
        target = folder / name.with_stem(f"{name.stem}-{number}")
    if source.is_dir():
        shutil.copytree(source, target, copy_function=shutil.copyfile)
    else:
        shutil.copyfile(source, target)
    return target
