"""After any mishap the champion answers, nothing is left running, and the next run is right."""

import os
import shutil
import subprocess

import pytest
from harness import eventually

from aspectra_flows.champion import load_champion

STAGES = (
    *("prepare", "sample", "ingest", "validate", "split", "tokenize", "embed", "extract"),
    *(
        "sentiment",
        "label",
        "topics",
        "implicit",
        "train",
        "blend",
        "evaluate",
        "package",
        "report",
    ),
)


@pytest.fixture(scope="module")
def clean_metrics(trained, tmp_path_factory):
    site = trained[0].copy(tmp_path_factory.mktemp("clean") / "workspace")
    site.add_customers()
    return site.build_here().metrics


def assert_unharmed(site):
    eventually(lambda: not site.processes(), 20)
    assert site.champion == "1"
    assert len(load_champion(site.root).recommend(["u0001"])) == 10


def assert_recovers(site, clean_metrics):
    assert site.json("run")["champion"] == "2"
    assert site.metrics == clean_metrics


def kill_when(site, condition):
    run = site.start("aspectra", "run")
    eventually(lambda: condition() or run.poll() is not None, every=0.005)
    assert run.poll() is None, run.communicate()
    run.kill()
    run.communicate()


def test_sigkill_in_each_stage_and_in_publishing(site, clean_metrics):
    site.add_customers()
    shutil.rmtree(build := site.root / "build")
    for stage in STAGES:  # each makes its folder as it starts
        shutil.rmtree(build / stage, ignore_errors=True)
        kill_when(site, (build / stage).exists)
        assert_unharmed(site)

    artifacts = site.root / "mlartifacts"
    published = set(artifacts.iterdir())
    kill_when(site, lambda: set(artifacts.iterdir()) != published)
    assert_unharmed(site)
    assert_recovers(site, clean_metrics)


def test_sigkill_takes_the_temporary_server_too(moved):
    kill_when(moved, lambda: len(moved.processes()) > 2)
    assert_unharmed(moved)


def test_a_corrupt_export_then_two_runs_at_once(site, clean_metrics):
    (corrupt := site.root / "data/raw/corrupt.parquet").write_bytes(b"PAR1 cut short")
    assert "corrupt.parquet" in site.aspectra("run", status=2).stderr
    assert_unharmed(site)

    corrupt.unlink()
    site.add_customers()
    runs = [site.start("aspectra", "run") for _ in range(2)]
    printed = [run.communicate() for run in runs]
    assert [run.returncode for run in runs] == [0, 0], printed
    assert (len(site.registry.versions()), site.champion) == (2, "2")
    assert site.metrics == clean_metrics


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=100m", "tmpfs", disk]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("a disk to fill needs the right to mount one")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_full_disk(site, small_disk, clean_metrics):
    site = site.copy(small_disk / "workspace")
    site.add_customers()
    assert site.champion == "1"
    with (ballast := small_disk / "ballast").open("wb") as file:
        os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(small_disk).free - 600_000)

    run = site.start("aspectra", "run")
    complaint = run.communicate()[1]
    assert run.returncode
    assert "No space left" in complaint
    assert_unharmed(site)

    ballast.unlink()
    assert_recovers(site, clean_metrics)
