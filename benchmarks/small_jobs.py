"""How long the commands that a person waits for take, beside what they aim at."""

import shutil
from collections.abc import Iterator

from benchmarks.bench import Bench, Row, command


def run(bench: Bench) -> Iterator[Row]:
    shutil.rmtree(sample := bench.scratch / "sample", ignore_errors=True)
    command("aspectra", "init", sample, "--sample")
    jobs = [
        ("The sample from scratch", 60, 1, ["aspectra", "run"]),
        ("A run with nothing changed", 10, 2, ["aspectra", "run"]),
        ("`dvc repro` with nothing changed", 10, 2, ["dvc", "repro"]),
        ("`recommend --user`", 2, 3, ["aspectra", "recommend", "--user", "u0001"]),
        ("`analyze --text`", 2, 3, ["aspectra", "analyze", "--text", "The tuna was very fresh."]),
        ("`--help`", 0.3, 3, ["aspectra", "--help"]),
    ]
    for work, aim, repeats, words in jobs:
        seconds = min(command(*words, cwd=sample).seconds for _ in range(repeats))
        yield Row(work, "The aim", seconds, aim, "")
