"""What follows a built pipeline: publishing it, and deciding whether it becomes the champion."""

from dataclasses import dataclass
from pathlib import Path

from aspectra.errors import InputError
from aspectra.evaluate.promotion import Evidence, Verdict, decide
from aspectra_flows import history, progress
from aspectra_flows.duel import duel
from aspectra_flows.params import Overrides
from aspectra_flows.pipeline import FIRST, Pipeline
from aspectra_flows.tracking.probe import probe
from aspectra_flows.tracking.registry import CHAMPION, Registry
from aspectra_flows.tracking.runs import log_run
from aspectra_flows.workspace import Workspace


@dataclass(frozen=True)
class Publication:
    version: str
    new: bool

    def __str__(self) -> str:
        return f"{'registered' if self.new else 'nothing new since'} version {self.version}"


@dataclass(frozen=True)
class Decision:
    version: str
    verdict: Verdict
    champion: str | None  # after the decision
    built_in: Path  # the workspace, or a trial's scratch copy of it

    def __str__(self) -> str:
        status = "is the champion" if self.champion == self.version else "is not promoted"
        return f"version {self.version} {status}"


@dataclass(frozen=True)
class Release:
    """Both steps are safe to repeat."""

    home: Workspace
    pipeline: Pipeline
    overrides: Overrides

    def publish(self) -> Publication:
        if stale := sorted(self.pipeline.stale()):
            raise InputError(
                f"{', '.join(stale)} must run before publishing. Use `dvc repro` or `aspectra run`."
            )
        registry, key = Registry.of(self.home), self.pipeline.key()
        known = registry.find(key)
        version = known or registry.register(log_run(registry, self.pipeline, self.overrides), key)
        if not self.overrides:
            history.record(self.home, version)
            self.pipeline.push()
        return Publication(version, new=not known)

    def promote(self, publication: Publication) -> Decision:
        registry, version = Registry.of(self.home), publication.version
        champion = registry.version(CHAMPION)
        if version == champion:
            verdict = Verdict(False, "nothing has changed since it was promoted")
        else:
            verdict = decide(self._evidence(registry, version, champion))
            registry.record(version, verdict)
        return Decision(version, verdict, registry.version(CHAMPION), self.pipeline.workspace.root)

    def _evidence(self, registry: Registry, version: str, champion: str | None) -> Evidence:
        trial = bool(self.overrides)
        failure = probe(registry, version)
        if failure or champion is None:
            return Evidence(trial, failure, champion)
        with registry.package(champion) as package:
            lost, comparisons = duel(self.pipeline.workspace.build, package)
        return Evidence(trial, None, champion, lost, comparisons)


def release_built(workspace: Workspace) -> Decision:
    """Publishes what a plain `dvc repro` built, and decides on it."""
    with workspace.lock() as lock, Pipeline(workspace, lock) as pipeline:
        progress.track("version", pipeline.version_data)
        progress.track(FIRST, lambda: pipeline.reproduce(FIRST))
        release = Release(workspace, pipeline, {})
        publication = progress.track("publish", release.publish)
        return progress.track("promote", lambda: release.promote(publication))
