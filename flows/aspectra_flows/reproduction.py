"""Rebuilds a published version from its own data and settings, and compares the metrics."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from dvc.exceptions import DvcException
from ruamel.yaml import YAML

from aspectra.errors import InputError
from aspectra_flows import params, progress
from aspectra_flows.pipeline import Pipeline
from aspectra_flows.tracking.registry import Registry
from aspectra_flows.versioning import LOCK, repository
from aspectra_flows.workspace import Workspace

Differences = dict[str, tuple[Any, Any]]  # for a metric: then, and now


def reproduce(home: Workspace, name: str) -> tuple[str, int, Differences]:
    """The version, how many metrics it has, and those that came out otherwise."""
    with home.lock() as lock:
        registry, scratch = Registry.of(home), home.scratch("reproduction")
        entry = registry.entry(name)
        record = Path(registry.client.download_artifacts(str(entry.run_id), "", str(scratch.state)))
        _restore_inputs(home, scratch, record)
        with Pipeline.open(scratch, lock) as pipeline:
            for stage in pipeline.graph():
                progress.track(stage, partial(pipeline.reproduce, stage, anew=True))
        then, now = (
            params.flatten(json.loads((folder / "metrics.json").read_bytes()))
            for folder in (record, scratch.reports)
        )
    pairs = {metric: (then.get(metric), now.get(metric)) for metric in then | now}
    return str(entry.version), len(then), {m: p for m, p in pairs.items() if p[0] != p[1]}


def _restore_inputs(home: Workspace, scratch: Workspace, record: Path) -> None:
    """By their hashes in the run's lock file, from DVC's cache or its remote."""
    settings, locked = params.read(record / params.FILE), YAML(typ="safe").load(record / LOCK)
    source = Path(settings["data"]["source"])
    reviews = next(dep for dep in locked["stages"]["ingest"]["deps"] if Path(dep["path"]) == source)
    inputs = {"resources": locked["stages"]["prepare"]["outs"][0]}
    paths = {
        name: f"resources/{copy}"
        for name, copy in params.RESOURCES.items()
        if params.lookup(settings, name)
    }
    if source != Path(params.SAMPLE):
        paths["data.source"] = f"reviews{''.join(source.suffixes)}"
        inputs[paths["data.source"]] = reviews
    params.rewrite(record / params.FILE, scratch.root / params.FILE, paths)
    for path, entry in inputs.items():
        YAML().dump({"outs": [entry | {"path": path}]}, scratch.root / f"{path}.dvc")

    with repository(home) as repo:
        remote = repo.config["core"].get("remote")
        config = {"remote": repo.config["remote"], "core": {"remote": remote}} if remote else {}
    with repository(scratch, config=config) as repo:
        try:
            (repo.pull if remote else repo.checkout)(
                [str(scratch.root / f"{p}.dvc") for p in inputs]
            )
        except DvcException:
            raise InputError(
                f"The reviews that this run read from {source} are not in DVC's cache or remote. "
                "Only data/raw is versioned, and `dvc gc` removes old versions."
            ) from None
