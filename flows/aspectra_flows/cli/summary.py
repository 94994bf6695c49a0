"""What a run ends with: the winners, the aspects, a recommendation, and where to look next."""

import os
import shlex
from dataclasses import asdict
from pathlib import Path

import polars as pl

from aspectra.evaluate.labels import AXES, METRICS, TASKS, figure
from aspectra.report.findings import Findings
from aspectra_flows.cli.terminal import heading, line, print_json, table
from aspectra_flows.release import Decision
from aspectra_flows.workspace import Workspace

ASPECTS = 5


def show(home: Workspace, decision: Decision, as_json: bool) -> None:
    findings = Findings.load(decision.built_in / "build/report/findings")
    if as_json:
        contests = findings.leaderboard.contests
        print_json(
            {"version": decision.version, "champion": decision.champion}
            | asdict(decision.verdict)
            | {"synthetic": findings.synthetic, "metrics": findings.leaderboard.headlines()}
            | {"winners": {task: contest.winner for task, contest in contests.items()}}
        )
        return
    _verdict(decision)
    _findings(findings)
    _next_steps(home, decision, findings)


def show_studies(results: pl.DataFrame, as_json: bool) -> None:
    if as_json:
        print_json(results.to_dicts())
        return
    for study in results.partition_by("study"):
        name, metric = study.select("study", "metric").row(0)
        grid = study.filter(metric=metric).pivot("x", index="model", values="value")
        heading(f"Test {METRICS[metric]}, by {AXES[name].lower()}")
        table([(model, *map(figure, scores)) for model, *scores in grid.rows()], grid.columns)
    heading("The plots are in MLflow's run named experiments. Browse it with `aspectra up`.")


def _verdict(decision: Decision) -> None:
    heading(decision.sentence)
    if comparisons := decision.verdict.comparisons:
        rows = [
            (METRICS[c.metric], figure(c.challenger), figure(c.champion), f"{c.rows:,}")
            for c in comparisons
        ]
        table(rows, ("", "this run", "champion before it", "rows"))


def _findings(findings: Findings) -> None:
    reviews = f"{findings.counts['kept']:,} {'synthetic ' * findings.synthetic}reviews"
    heading(f"Winners, on the test part of {reviews}")
    table(
        (TASKS[task], contest.winner, METRICS[contest.metric], figure(contest.headline))
        for task, contest in findings.leaderboard.contests.items()
    )
    if len(aspects := findings.voice.aspects.head(ASPECTS)):
        heading("Top aspects")
        rows = aspects.select("aspect", "praise", "complaints", "terms").rows()
        table(
            [
                (name, f"{up:,}", f"{down:,}", ", ".join(terms[:4]))
                for name, up, down, terms in rows
            ],
            ("", "praise", "complaints", "terms"),
        )
    if findings.example:
        heading(f"First on the list for user {findings.example[0]['user']}")
        table([[findings.example[0]["why"]]])
    for why in dict.fromkeys(findings.unanswered.values()):
        queries = (query for query, reason in findings.unanswered.items() if reason == why)
        heading(f"This model cannot {' or '.join(queries)}")
        table([[why]])


def _next_steps(home: Workspace, decision: Decision, findings: Findings) -> None:
    where = [] if home.root == Path.cwd() else ["-w", _short(home.root)]
    steps = {"Report": [_short(decision.built_in / "reports/report.html")]}
    if findings.example:
        steps["Recommend"] = [
            "aspectra",
            "recommend",
            *where,
            "--user",
            findings.example[0]["user"],
        ]
    if "analyze" not in findings.unanswered:
        steps["Analyze"] = ["aspectra", "analyze", *where, "--text", "Great value, slow service."]
    steps["Browse"] = ["aspectra", "up", *where]
    heading("Next")
    for name, words in steps.items():
        line(f"  {name:<11}{shlex.join(words)}")


def _short(path: Path) -> str:
    return min(os.path.relpath(path), str(path), key=len)
