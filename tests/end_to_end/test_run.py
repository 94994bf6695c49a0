"""From a review file to a champion, and what a later run repeats."""

import json
import shutil
import sys

import polars as pl
import pytest
from harness import SMALL, Site, ran, reviews

from aspectra_flows.champion import load_champion

LOAD = """
import mlflow
model = mlflow.pyfunc.load_model("models:/aspectra@champion")
for rows in {"user": ["u0001"], "item": ["r01"]}, {"user": ["u0001"]}, {"text": ["Rude staff."]}:
    print(list(model.predict(rows))[-1])
"""


def test_the_first_run_ends_with_a_summary(trained):
    _, printed = trained
    for expected in ("Version 1 is the champion", "RMSE", "nDCG@10", "service", "report.html"):
        assert expected in printed
    assert "recommended for" in " ".join(printed.split())
    assert "Warning" not in printed


def test_mlflow_has_a_child_run_for_each_model(moved):
    registry = moved.registry
    parent = registry.entry("1").run_id
    runs = registry.client.search_runs([registry.experiment], f"tags.mlflow.parentRunId='{parent}'")
    logged = {run.info.run_name: run.data.metrics for run in runs}
    metrics = json.loads(moved.metrics)

    assert set(logged) == {"bias", "ease", "hybrid", "lexicon", "lda"}
    assert logged["bias"]["rmse"] == metrics["rating"]["bias"]["rmse"]
    assert logged["ease"]["precision_at_10"] == metrics["ranking"]["ease"]["precision_at_10"]
    assert logged["ease"]["precision_at_k"] == pytest.approx(logged["ease"]["precision_at_10"])
    files = {file.path for file in registry.client.list_artifacts(parent)}
    assert files >= {"dvc.lock", "params.yaml", "report.html", "leaderboard.png"}


def test_mlflow_loads_the_champion(moved):
    assert moved.champion == "1"
    answers = moved.call(sys.executable, "-c", LOAD).stdout.split()
    assert answers == ["prediction", "parts", "text"]


def test_a_second_run_reruns_and_registers_nothing(site):
    export = site.root / "data/raw/reviews.csv"
    before = export.stat()
    assert ran(site.aspectra("run")) == set()
    assert len(site.registry.versions()) == 1
    assert (export.stat().st_ino, export.stat().st_mode) == (before.st_ino, before.st_mode)
    assert site.call("git", "status", "--porcelain").stdout == ""
    assert site.call("git", "tag").stdout.split() == ["version-1"]


def test_one_recommenders_setting_reruns_only_it_and_what_follows(site):
    site.set("recommend.ease.l2=123")
    assert "recommend.ease.l2" in site.call("dvc", "params", "diff").stdout
    assert ran(site.aspectra("run")) == {"train@ease", "blend", "evaluate", "package", "report"}


def test_plain_dvc_in_a_fresh_workspace_builds_the_same_files(trained, tmp_path):
    one_thread = {f"{name}_THREADS": "1" for name in ("POLARS_MAX", "NUMBA_NUM", "OMP_NUM")}
    site = Site(tmp_path / "fresh", one_thread).init(reviews(), *SMALL)
    assert "must run before publishing" in site.aspectra("publish", status=2).stderr

    site.call("dvc", "repro")
    assert site.metrics == trained[0].metrics
    assert "ndcg_at_10" in site.call("dvc", "metrics", "show").stdout
    assert site.json("publish")["champion"] == "1"
    assert site.registry.entry("1").tags["build"] == trained[0].registry.entry("1").tags["build"]


def test_the_commands_answer_as_python_does(moved):
    bundle, known = load_champion(moved.root), reviews().head(3)
    known.write_parquet(moved.root / "known.parquet")
    known.with_columns(user=pl.lit("007")).write_csv(moved.root / "new.csv")

    assert moved.json("predict", "known.parquet") == bundle.predict(known).to_dicts()
    assert moved.json("analyze", "known.parquet") == bundle.analyze(known).to_dicts()

    moved.aspectra("recommend", "--reviews", "new.csv", "-k", 4, "--out", "lists.csv")
    lists = pl.read_csv(moved.root / "lists.csv", infer_schema=False)
    assert lists.columns == ["user", "item", "rank", "score", "why"]
    assert lists.select("user", "rank").rows() == [("007", str(rank)) for rank in (1, 2, 3, 4)]
    assert not set(lists["item"]) & set(known["item"])


def test_a_stage_that_the_user_adds_runs_too(site):
    with (site.root / "dvc.yaml").open("a") as graph:
        graph.write("  mine: {cmd: cp reports/metrics.json mine, deps: [reports/metrics.json]}\n")
    assert ran(site.aspectra("run")) == {"mine"}
    assert (site.root / "mine").read_bytes() == site.metrics


def test_the_experiments_are_plotted_and_register_nothing(site):
    site.set("recommend.models=[bias, pore]", "topics.sweeps=20")
    studies = {row["study"] for row in site.json("experiments")}
    assert studies == {"tensor_size", "sparsity", "sweeps", "topics"}

    registry = site.registry
    (run,) = registry.client.search_runs([registry.experiment], "run_name = 'experiments'")
    files = {file.path for file in registry.client.list_artifacts(run.info.run_id)}
    assert files == {"studies.csv", *(f"{study}.png" for study in studies)}
    assert len(registry.versions()) == 1


def test_a_workspace_can_do_without_recommenders(moved):
    shutil.rmtree(moved.root / "build/train")
    moved.set("recommend.models=[]")
    assert "names no model" in moved.call("dvc", "repro", "blend").stdout
