"""The commands and their arguments. `command` names the function that takes them."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

TABLES = ".csv, .parquet or .jsonl"
PORTS = {"api": 8000, "prefect": 4200, "mlflow": 5050}  # macOS takes MLflow's usual 5000


def parser() -> ArgumentParser:
    root = ArgumentParser(
        prog="aspectra",
        description="From customer reviews to aspect-level opinions and explained recommendations.",
        epilog="Start with: aspectra init DIR --data FILE, then aspectra run -w DIR",
    )
    commands = root.add_subparsers(metavar="COMMAND", required=True)

    def command(function: str, summary: str, *shared: Any) -> ArgumentParser:
        name = function.partition(":")[2]
        added = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        added.set_defaults(command=function)
        for add in shared:
            add(added)
        return added

    init = command("building:init", "make a workspace", _settings)
    init.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder")
    source = init.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "--data", metavar="FILE", type=Path, action="append", help="a review file or a folder"
    )
    source.add_argument("--sample", action="store_true", help="use the synthetic sample")

    inspect = command("inspection:inspect", "show how a file would be read", _settings, _output)
    inspect.add_argument("file", metavar="FILE", type=Path, help="a review file or a folder")

    command("building:run", "train, publish and promote", _workspace, _settings, _accept, _json)
    command(
        "building:publish", "publish and promote what `dvc repro` built", _workspace, _accept, _json
    )

    command("building:experiments", "repeat the papers' studies", _workspace, _json)

    predict = command("queries:predict", "predict ratings", _workspace, _output)
    predict.add_argument("pairs", metavar="PAIRS", type=Path, help="a table with user and item")

    recommend = command("queries:recommend", "recommend items, and say why", _workspace, _output)
    who = recommend.add_mutually_exclusive_group(required=True)
    who.add_argument("--user", metavar="ID", help="one user")
    who.add_argument("--users", metavar="FILE", type=Path, help="a table with a user column")
    who.add_argument("--reviews", metavar="FILE", type=Path, help="reviews by new users")
    recommend.add_argument("-k", metavar="N", type=int, default=10, help="items a list (10)")
    recommend.add_argument("--allow", metavar="FILE", type=Path, help="only this table's items")
    recommend.add_argument(
        "--exclude", metavar="FILE", type=Path, help="none of this table's items"
    )

    similar = command("queries:similar", "find the items most like one", _workspace, _output)
    similar.add_argument("item", metavar="ITEM")
    similar.add_argument("-k", metavar="N", type=int, default=10, help="how many (10)")

    profile = command("queries:profile", "show an item or a user by aspect", _workspace, _output)
    whose = profile.add_mutually_exclusive_group(required=True)
    whose.add_argument("--item", metavar="ID", help="how it does on each aspect")
    whose.add_argument("--user", metavar="ID", help="what they care about and demand")

    analyze = command("queries:analyze", "find sentiment and opinions", _workspace, _output)
    what = analyze.add_mutually_exclusive_group(required=True)
    what.add_argument("file", metavar="FILE", type=Path, nargs="?", help="a table with text")
    what.add_argument("--text", help="one review")

    up = command("operating:up", "serve the API and both UIs, and keep the schedule", _workspace)
    up.add_argument("--host", default="127.0.0.1", help="any other needs ASPECTRA_PASSWORD")
    for server, port in PORTS.items():
        up.add_argument(f"--{server}-port", metavar="N", type=int, default=port, help=f"({port})")

    command(
        "operating:status", "show the champion, the versions and the history", _workspace, _json
    )
    promote = command("operating:promote", "make a version the champion", _workspace)
    promote.add_argument("version", metavar="VERSION")
    promote.add_argument("--pin", action="store_true", help="keep runs from replacing it")
    command("operating:rollback", "return to the champion before, and pin it", _workspace)
    command("operating:unpin", "let runs replace the champion again", _workspace)
    reproduce = command("operating:reproduce", "rebuild a past run and check it", _workspace)
    reproduce.add_argument("run", metavar="RUN", help="a version, or its MLflow run id")

    stage = command("stage:stage", "run one stage here, as dvc.yaml does")
    stage.add_argument("name")
    stage.add_argument("model", nargs="?", default="")
    return root


def _workspace(command: ArgumentParser) -> None:
    command.add_argument(
        "-w", "--workspace", metavar="DIR", type=Path, default=Path(), help="the workspace (here)"
    )


def _settings(command: ArgumentParser) -> None:
    command.add_argument(
        "--set",
        metavar="KEY=VALUE",
        dest="settings",
        action="append",
        default=[],
        help="change a setting of params.yaml: for good with init, for one trial with run",
    )


def _accept(command: ArgumentParser) -> None:
    command.add_argument(
        "--accept-data-change", action="store_true", help="even if unlike the champion's data"
    )


def _json(command: ArgumentParser) -> None:
    command.add_argument("--json", dest="as_json", action="store_true", help="print JSON")


def _output(command: ArgumentParser) -> None:
    command.add_argument("--out", metavar="FILE", type=Path, help=f"write a table: {TABLES}")
    _json(command)
