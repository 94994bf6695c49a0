"""The bundle that is being served, and its version."""

from dataclasses import dataclass

from aspectra.bundle import Bundle
from aspectra.storage import Stored


@dataclass(frozen=True)
class Champion(Stored):
    version: str
    bundle: Bundle

    def warm_up(self) -> None:
        """Loads dictionaries and compiles kernels, which the first request would wait for."""
        if "analyze" in self.bundle.queries:
            self.bundle.analyze(["The food was good.", "菜很好吃。", "الطعام لذيذ"])
        if "recommend" in self.bundle.queries:
            self.bundle.recommend(["a new user"])
