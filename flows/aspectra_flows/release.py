"""What follows a built pipeline: publishing it, and deciding whether it becomes the champion."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from aspectra.errors import InputError
from aspectra.evaluate.drift import Profile, changes
from aspectra.evaluate.promotion import Evidence, Verdict, decide
from aspectra_flows import history, progress
from aspectra_flows.duel import duel
from aspectra_flows.errors import RunError
from aspectra_flows.params import Overrides
from aspectra_flows.pipeline import FIRST, Pipeline
from aspectra_flows.succession import PINNED
from aspectra_flows.tracking.probe import probe
from aspectra_flows.tracking.registry import Registry
from aspectra_flows.tracking.runs import log_run
from aspectra_flows.tracking.store import CHAMPION
from aspectra_flows.versioning import version_data
from aspectra_flows.workspace import Workspace

PROFILED = "tokenize"  # the stage that profiles the data, once the languages are known
ACCEPTED = "accepted_data"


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

    @property
    def sentence(self) -> str:
        return f"{str(self).capitalize()}: {self.verdict.reason}."


@dataclass(frozen=True)
class Release:
    """Each step is safe to repeat."""

    home: Workspace
    pipeline: Pipeline
    overrides: Overrides

    def compare_data(self, accept: bool) -> str:
        """Stops if the reviews are unlike both the champion's and the last that were accepted."""
        registry, today = Registry.of(self.home), self._profile()
        if not (champion := registry.version(CHAMPION)):
            return "there is no champion's data to compare with"
        if not (found := changes(Profile(**registry.fact(champion, "data")), today)):
            return "the reviews are like the champion's"
        accepted = registry.note(ACCEPTED)
        if accept and not self.overrides:
            registry.set_note(ACCEPTED, {"champion": champion, "data": asdict(today)})
        elif not accept and not (
            accepted
            and accepted["champion"] == champion
            and not changes(Profile(**accepted["data"]), today)
        ):
            raise InputError(
                f"The reviews are unlike the champion's: {'; '.join(found)}. "
                "Check the files, or run with --accept-data-change if that is right."
            )
        return f"accepted: {'; '.join(found)}"

    def publish(self) -> Publication:
        self.pipeline.require_fresh()
        registry, key = Registry.of(self.home), self.pipeline.key()
        known = registry.find(key)
        version = known or self._register(registry, key)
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
            verdict = decide(evidence := self._evidence(registry, version, champion))
            registry.record(version, verdict)
            if evidence.failure:
                raise RunError(f"Version {version} is not promoted: {verdict.reason}.")
        return Decision(version, verdict, registry.version(CHAMPION), self.pipeline.workspace.root)

    def _profile(self) -> Profile:
        path = self.pipeline.workspace.build / PROFILED / "profile.json"
        return Profile(**json.loads(path.read_bytes()))

    def _register(self, registry: Registry, key: str) -> str:
        metrics = json.loads((self.pipeline.workspace.reports / "headline.json").read_bytes())
        facts = {"data": asdict(self._profile()), "metrics": metrics, "overrides": self.overrides}
        return registry.register(log_run(registry, self.pipeline, self.overrides), key, facts)

    def _evidence(self, registry: Registry, version: str, champion: str | None) -> Evidence:
        trial = bool(self.overrides)
        failure = probe(registry, version)
        if failure or champion is None:
            return Evidence(trial, failure, champion)
        with registry.package(champion) as package:
            lost, comparisons = duel(self.pipeline.workspace.build, package)
        return Evidence(trial, None, champion, lost, comparisons, bool(registry.note(PINNED)))


def release_built(workspace: Workspace, accept_data_change: bool) -> Decision:
    """Publishes what a plain `dvc repro` built, and decides on it."""
    with workspace.lock() as lock:
        progress.track("version", lambda: version_data(workspace))
        with Pipeline.open(workspace, lock) as pipeline:
            progress.track(FIRST, lambda: pipeline.reproduce(FIRST))
            pipeline.require_fresh()
            release = Release(workspace, pipeline, {})
            progress.track("compare data", lambda: release.compare_data(accept_data_change))
            publication = progress.track("publish", release.publish)
            return progress.track("promote", lambda: release.promote(publication))
