"""The commands that serve a workspace and look after its champion."""

import sys
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

from aspectra.evaluate.labels import METRICS, figure
from aspectra_flows import environment
from aspectra_flows.cli.terminal import heading, line, print_json, table
from aspectra_flows.errors import RunError
from aspectra_flows.workspace import Workspace

SHOWN = 10  # of the latest versions and champions


def up(workspace: Path, host: str, prefect_port: int, mlflow_port: int, api_port: int) -> None:
    from aspectra_flows.servers.up import run_servers

    def announce(urls: dict[str, str]) -> None:
        from aspectra_flows.tracking.links import runs_link
        from aspectra_flows.tracking.registry import Registry

        schedule = home.params()["schedule"]
        when = "{cron} ({timezone})".format(**schedule) if schedule["cron"] else "on request"
        line(f"Page and API  {urls['api']}")
        line(f"Prefect       {urls['prefect']}/deployments")
        line(f"MLflow        {runs_link(urls['mlflow'], Registry.of(home).experiment)}")
        line(f"Retraining    {when}")
        if environment.password():
            line(
                f"Log in as aspectra with {environment.PASSWORD}; in Prefect, as aspectra:PASSWORD."
            )
        line("Ctrl-C stops them all.")
        sys.stdout.flush()

    home = Workspace.open(workspace)
    run_servers(
        home, host, {"prefect": prefect_port, "mlflow": mlflow_port, "api": api_port}, announce
    )


def status(workspace: Path, as_json: bool) -> None:
    from aspectra_flows.servers.orchestrator import addresses
    from aspectra_flows.succession import PINNED
    from aspectra_flows.tracking.registry import Registry
    from aspectra_flows.tracking.store import CHALLENGER, CHAMPION

    home = Workspace.open(workspace)
    registry = Registry.of(home)
    champion, pinned, reigns = (
        registry.version(CHAMPION),
        bool(registry.note(PINNED)),
        registry.reigns(),
    )
    versions: list[dict[str, Any]] = [
        {"version": str(entry.version), "run": entry.run_id}
        | {name: registry.fact(entry.version, name) for name in ("metrics", "overrides", "data")}
        | {name: entry.tags.get(name, "undecided") for name in ("verdict", "reason")}
        for entry in registry.versions()[-SHOWN:]
    ]
    if as_json:
        print_json(
            {"champion": champion, "pinned": pinned, "challenger": registry.version(CHALLENGER)}
            | {"versions": versions, "history": [asdict(reign) for reign in reigns]}
            | {"running": home.is_locked(), "servers": addresses(home)}
        )
        return

    if not champion:
        line("There is no champion yet. Train one with `aspectra run`.")
    else:
        line(
            f"Version {champion} is the champion{', pinned until `aspectra unpin`' * pinned}.",
            "bold",
        )
    if home.is_locked():
        line("A run is in progress.")
    for name, url in addresses(home).items():
        line(f"{name} is at {url}")
    if versions:
        metrics = [m for m in METRICS if any(m in entry["metrics"] for entry in versions)]
        heading("Versions")
        rows = [
            (
                v["version"],
                f"{v['data']['reviews']:,}",
                *(figure(v["metrics"].get(m)) for m in metrics),
                f"{v['verdict']}: {v['reason']}",
            )
            for v in reversed(versions)
        ]
        table(rows, ("", "reviews", *(METRICS[metric] for metric in metrics), "verdict"))
    if reigns:
        heading("Champions")
        table(
            (
                f"{datetime.fromisoformat(r.since).astimezone():%Y-%m-%d %H:%M}",
                f"version {r.version}",
                r.reason,
            )
            for r in reversed(reigns[-SHOWN:])
        )


def promote(workspace: Path, version: str, pin: bool) -> None:
    from aspectra_flows import succession

    number, overrides = succession.promote(Workspace.open(workspace), version, pin)
    line(f"Version {number} is the champion{', pinned until `aspectra unpin`' * pin}.")
    for name, value in overrides.items():
        line(f"params.yaml now has {name}: {value}")


def rollback(workspace: Path) -> None:
    from aspectra_flows import succession

    version = succession.rollback(Workspace.open(workspace))
    line(f"Version {version} is the champion again, pinned until `aspectra unpin`.")


def unpin(workspace: Path) -> None:
    from aspectra_flows import succession

    was_pinned = succession.unpin(Workspace.open(workspace))
    line("The next run may replace the champion." if was_pinned else "Nothing was pinned.")


def reproduce(workspace: Path, run: str) -> None:
    from aspectra_flows import reproduction

    version, count, differences = reproduction.reproduce(Workspace.open(workspace), run)
    if differences:
        table([(metric, *scores) for metric, scores in differences.items()], ("", "then", "now"))
        raise RunError(
            f"{len(differences)} metrics of version {version} came out otherwise. "
            "Another release of Aspectra or its libraries, or another CPU, can cause that."
        )
    line(f"Version {version} is reproduced: all {count} metrics are the same.")
