"""What every benchmark uses: the data, trained workspaces, a clock, and the table of results."""

import shutil
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from aspectra_flows import environment

ENGLISH = "reviews/restaurants_en/train.parquet"
ENGLISH_100K = "reviews/restaurants_en_100k.parquet"
CHINESE = "reviews/films_zh/train.parquet"
PRODUCTS = "reviews/instruments_en/train.parquet"

HEADER = "| Work | Peer | Aspectra | Peer | Ratio | Quality |\n" + "| --- " * 6 + "|"


@dataclass(frozen=True)
class Row:
    work: str
    peer: str
    ours: float  # seconds
    theirs: float
    quality: str

    def __str__(self) -> str:
        times = f"{self.ours:.3g} s | {self.theirs:.3g} s | {self.theirs / self.ours:.3g}×"
        return f"| {self.work} | {self.peer} | {times} | {self.quality} |"


@dataclass(frozen=True)
class Cost:
    seconds: float
    memory: float  # GiB: the most that the command and its children held together


@dataclass(frozen=True)
class Bench:
    data: Path
    scratch: Path

    def folder(self, file: str | Path) -> Path:
        return self.scratch / "_".join(Path(file).with_suffix("").parts[-2:])

    def train(self, file: str | Path) -> Cost:
        """Runs the flow on a file with default settings, in a new workspace."""
        shutil.rmtree(folder := self.folder(file), ignore_errors=True)
        command("aspectra", "init", folder, "--data", self.data / file)
        return command("aspectra", "run", "-w", folder)

    def trained(self, file: str) -> Path:
        if not (self.folder(file) / "mlflow.db").exists():
            self.train(file)
        return self.folder(file)


def timed[T](work: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """The seconds of the quickest of some repeats, and the result."""
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def command(*words: str | Path, cwd: Path | None = None) -> Cost:
    """Runs one of this environment's programs to its end. Its progress goes to standard error."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(words, cwd=cwd, env=environment.for_stages(), stdout=subprocess.DEVNULL)
    while (status := _wait(process)) is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
    if status:
        raise subprocess.CalledProcessError(status, words)
    return Cost(time.perf_counter() - start, peak / 2**30)


def _wait(process: psutil.Popen) -> int | None:
    with suppress(psutil.TimeoutExpired):
        return process.wait(0.25)
    return None
