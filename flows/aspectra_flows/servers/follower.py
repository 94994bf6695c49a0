"""Keeps the API on the champion, whatever happens to MLflow."""

import logging
import shutil
import threading
import time

from aspectra.bundle import Bundle
from aspectra.serve.champion import Champion
from aspectra_flows.package import SERVING
from aspectra_flows.tracking.registry import Registry
from aspectra_flows.tracking.store import CHAMPION
from aspectra_flows.workspace import Workspace

INTERVAL = 2  # seconds between looks at the registry

log = logging.getLogger(__name__)


class Follower:
    """`champion` is replaced in one step, and only by a version that is loaded and warm."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.champion: Champion | None = None
        self._copy = workspace.state / SERVING  # for a start while MLflow is down
        self._source: str | None = None
        self._fault = ""

    def start(self) -> None:
        self.resume()
        threading.Thread(target=self._follow, daemon=True).start()

    def resume(self) -> None:
        """With the registry's champion, or else with the last one that was served."""
        self._attempt()
        if not self.champion and self._copy.exists():
            self.champion = Champion.load(self._copy)

    def refresh(self) -> None:
        registry = Registry.of(self.workspace)
        version = registry.version(CHAMPION)
        if version is None or (source := registry.source(version)) == self._source:
            return
        with registry.package(version) as package:
            champion = Champion(version, Bundle.load(package / SERVING))
        champion.warm_up()
        self.champion, self._source = champion, source

        draft = self._copy.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        champion.save(draft)
        shutil.rmtree(self._copy, ignore_errors=True)
        draft.rename(self._copy)

    def _follow(self) -> None:
        while True:
            time.sleep(INTERVAL)
            self._attempt()

    def _attempt(self) -> None:
        try:
            self.refresh()
            self._fault = ""
        except Exception as error:  # a store can fail in any way, and none may stop the API
            if self._fault != str(error):
                log.warning("Cannot look for a new champion: %s", error)
            self._fault = str(error)
