"""Who becomes champion, and who may change that."""

import polars as pl
from harness import parts, reviews

from aspectra_flows import params


def test_a_worse_challenger_is_refused_and_the_champion_can_be_rebuilt(site):
    rows = reviews()
    scrambled = pl.when(parts(rows) == "train").then(pl.col("rating").shuffle(seed=0))
    site.export(rows.with_columns(rating=scrambled.otherwise("rating")))

    decision = site.json("run")
    assert (decision["version"], decision["champion"]) == ("2", "1")
    assert "worse than version 1 on rmse" in decision["reason"]
    assert site.registry.version("challenger") == "2"
    assert site.registry.entry("2").tags["reason"] == decision["reason"]

    assert "Version 1 is reproduced" in site.aspectra("reproduce", 1).stdout


def test_a_trial_changes_nothing_until_a_person_promotes_it(site):
    settings, metrics = (site.root / params.FILE).read_bytes(), site.metrics
    trial = site.json("run", "--set", "recommend.ease.l2=123")
    assert (trial["version"], trial["champion"]) == ("2", "1")
    assert ((site.root / params.FILE).read_bytes(), site.metrics) == (settings, metrics)
    assert site.json("run")["version"] == "1"

    site.aspectra("promote", 2)
    assert params.read(site.root / params.FILE)["recommend"]["ease"]["l2"] == 123
    assert site.json("run")["version"] == site.champion == "2"

    site.aspectra("rollback")
    assert "version 1 is pinned" in site.json("run")["reason"]
    assert "no earlier champion" in site.aspectra("rollback", status=2).stderr

    site.aspectra("unpin")
    assert site.json("run")["champion"] == "2"
    history = site.json("status")["history"]
    assert [reign["version"] for reign in history] == ["1", "2", "1", "2"]
    assert history[2]["reason"] == "a person rolled back version 2"


def test_changed_data_stops_the_run_before_it_trains(site):
    site.export(reviews(users=60))
    refusal = site.aspectra("run", status=2).stderr
    assert "the reviews fell from" in refusal
    assert "embed" not in refusal

    assert site.json("run", "--accept-data-change")["version"] == "2"
