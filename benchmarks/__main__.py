"""`python -m benchmarks DATA [NAME...]` prints a Markdown row for each comparison."""

from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from tempfile import mkdtemp

from aspectra_flows import environment
from benchmarks.bench import HEADER, Bench

USUAL = ["topics", "opinions", "tensor", "lists", "whole_run", "serving", "small_jobs"]


def main() -> None:
    parser = ArgumentParser("benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that docs/performance.md describes")
    parser.add_argument("names", nargs="*", default=USUAL, help=f"{', '.join(USUAL)} or million")
    parser.add_argument("--scratch", type=Path, help="where workspaces are made, and kept")
    arguments = parser.parse_args()

    environment.configure()
    scratch = arguments.scratch or Path(mkdtemp(prefix="aspectra-bench-"))
    scratch.mkdir(exist_ok=True)
    bench = Bench(arguments.data.resolve(), scratch.resolve())
    print(f"Workspaces are in {scratch}.\n\n{HEADER}")
    for name in arguments.names:
        for row in import_module(f"benchmarks.{name}").run(bench):
            print(row, flush=True)


if __name__ == "__main__":
    main()
