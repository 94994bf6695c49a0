"""What a run shows in the Prefect UI beside its logs."""

import json
from collections.abc import Iterable, Sequence

from prefect.artifacts import create_markdown_artifact

from aspectra.evaluate.labels import METRICS, figure
from aspectra_flows.release import Decision
from aspectra_flows.servers.orchestrator import addresses
from aspectra_flows.tracking.links import version_links
from aspectra_flows.tracking.registry import Registry
from aspectra_flows.workspace import Workspace


def validation(built: Workspace) -> None:
    counts = json.loads((built.build / "validate/counts.json").read_bytes())
    headline = f"{counts['kept']:,} of {counts['rows']:,} rows are kept."
    rows = counts["set_aside"] | counts["expectations"]
    table = _table(("Checked for", "Rows"), ((fault, f"{n:,}") for fault, n in rows.items()))
    create_markdown_artifact(f"{headline}\n\n{table}", "validation", headline)


def verdict(home: Workspace, decision: Decision) -> None:
    parts = [decision.sentence]
    if comparisons := decision.verdict.comparisons:
        rows = ((METRICS[c.metric], figure(c.challenger), figure(c.champion)) for c in comparisons)
        parts.append(_table(("", "This run", "The champion before it"), rows))
    if server := addresses(home).get("mlflow"):
        found = version_links(server, Registry.of(home), decision.version)
        parts += ["In MLflow:", "\n".join(f"- [{name}]({url})" for name, url in found.items())]
    create_markdown_artifact("\n\n".join(parts), "verdict", decision.sentence)


def _table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (headers, ["---"] * len(headers), *rows))
