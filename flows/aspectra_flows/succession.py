"""What a person can do about the champion: promote, roll back, pin and unpin."""

from aspectra.errors import InputError
from aspectra_flows import params
from aspectra_flows.tracking.probe import probe
from aspectra_flows.tracking.registry import Registry
from aspectra_flows.tracking.store import CHAMPION
from aspectra_flows.workspace import Workspace

PINNED = "pinned"  # while true, no run replaces the champion


def promote(workspace: Workspace, name: str, pin: bool) -> tuple[str, params.Overrides]:
    """Makes a version the champion. Gives its number, and the settings that now hold for good."""
    with workspace.lock():
        registry = Registry.of(workspace)
        version, champion = str(registry.entry(name).version), registry.version(CHAMPION)
        _require_answers(registry, version)
        if overrides := registry.fact(version, "overrides"):
            params.rewrite(workspace.root / params.FILE, workspace.root / params.FILE, overrides)
        if pin or version != champion:
            registry.set_note(PINNED, pin)
        if version != champion:
            registry.crown(version, "a person promoted it", champion)
        return version, overrides


def rollback(workspace: Workspace) -> str:
    """Returns to the champion before this one, and pins it. Each call goes one further back."""
    with workspace.lock():
        registry = Registry.of(workspace)
        champion = registry.version(CHAMPION)
        fallbacks = {reign.version: reign.fallback for reign in registry.reigns()}
        if not champion or not (version := fallbacks.get(champion)):
            raise InputError("There is no earlier champion to go back to.")
        _require_answers(registry, version)
        registry.set_note(PINNED, True)
        registry.crown(version, f"a person rolled back version {champion}", fallbacks.get(version))
        return version


def unpin(workspace: Workspace) -> bool:
    """Whether the champion was pinned."""
    with workspace.lock():
        registry = Registry.of(workspace)
        if pinned := bool(registry.note(PINNED)):
            registry.set_note(PINNED, False)
        return pinned


def _require_answers(registry: Registry, version: str) -> None:
    if failure := probe(registry, version):
        raise InputError(f"Version {version} does not load and answer ({failure}). Choose another.")
