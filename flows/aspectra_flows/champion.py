"""The champion of a workspace, for queries from Python and from the CLI."""

from pathlib import Path

from aspectra.bundle import Bundle
from aspectra.errors import InputError
from aspectra_flows.package import SERVING
from aspectra_flows.tracking import store
from aspectra_flows.workspace import Workspace


def load_champion(workspace: Path | str = ".") -> Bundle:
    """The bundle at `models:/aspectra@champion`, with `predict`, `recommend` and `analyze`."""
    home = Workspace.open(workspace)
    if package := store.local_champion(home):
        return Bundle.load(package / SERVING)
    if store.exists(home):
        from aspectra_flows.tracking.registry import Registry

        registry = Registry.of(home)
        if version := registry.version(store.CHAMPION):
            with registry.package(version) as package:
                return Bundle.load(package / SERVING)
    raise InputError(f"{home.root} has no champion yet. Train one with `aspectra run`.")
