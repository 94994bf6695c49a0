"""What the stages make of each kind of data."""

import json

import polars as pl
import pytest
from harness import SMALL, Site, parts, reviews

from aspectra.bundle import Bundle
from aspectra.errors import InputError


def build(folder, rows, *settings):
    folder.mkdir(exist_ok=True)
    return Site(folder / "workspace").init(rows, *settings).build_here()


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_test_rows_shape_no_evaluated_model(tmp_path):
    rows = reviews(users=120)
    is_test = parts(rows) == "test"
    altered = rows.with_columns(
        rating=pl.when(is_test).then(6 - pl.col("rating")).otherwise("rating"),
        text=pl.when(is_test).then(pl.lit("The zeppelin was awful. 飞艇很差。")).otherwise("text"),
    )
    first, second = (
        build(tmp_path / name, table).root / "build"
        for name, table in {"first": rows, "second": altered}.items()
    )

    models = [path.parent.relative_to(first) for path in first.rglob("model.json")]
    scored_on_test = ("contest", "leaderboard", "findings", "serving")
    evaluated = [model for model in models if model.name not in scored_on_test]
    assert len(evaluated) > 15
    assert [model for model in evaluated if files(first / model) != files(second / model)] == []
    assert files(first / "package/serving") != files(second / "package/serving")


def test_text_alone_gives_opinions_and_says_why_it_cannot_recommend(tmp_path):
    site = build(tmp_path, reviews(users=40).select("text"), *SMALL)
    bundle = Bundle.load(site.root / "build/package/serving")

    assert bundle.analyze("The waiter was very rude.")["sentiment"].to_list() == ["negative"]
    assert json.loads(site.metrics)["sentiment"] == {}  # the lexicon cannot mark its own work
    with pytest.raises(InputError, match="no user or item or rating column"):
        bundle.recommend(["anyone"])
    assert "no user or item" in (site.root / "reports/report.html").read_text()


def test_ratings_alone_give_recommendations(tmp_path):
    site = build(tmp_path, reviews(users=80).select("user", "item", "rating"))
    bundle = Bundle.load(site.root / "build/package/serving")

    assert bundle.queries == ["predict", "recommend"]
    assert len(bundle.recommend(["u0001", "a stranger"], k=3)) == 6
    with pytest.raises(InputError, match="No training review has text"):
        bundle.analyze("Good.")


def test_a_handful_of_reviews_runs(tmp_path):
    site = build(tmp_path, reviews().head(6))
    assert Bundle.load(site.root / "build/package/serving").queries == ["analyze"]


def test_the_sample_is_called_synthetic(tmp_path):
    site = Site(tmp_path / "sample")
    settings = (f"--set={setting}" for setting in (*SMALL, "sample.users=70"))
    assert "synthetic" in site.aspectra("init", site.root, "--sample", *settings).stdout
    assert "synthetic reviews" in (site.build_here().root / "reports/report.html").read_text()
