"""Drives the installed commands as a user does."""

import json
import os
import re
import shutil
import socket
import subprocess
import sysconfig
import time
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl
import psutil
import pytest

from aspectra.data.sample import SampleSettings, generate
from aspectra.data.split import SplitSettings, split
from aspectra.data.table import review_table
from aspectra_flows import params
from aspectra_flows.pipeline import Pipeline
from aspectra_flows.stages.job import run_stage
from aspectra_flows.tracking.registry import Registry
from aspectra_flows.workspace import Workspace

SCRIPTS = Path(sysconfig.get_path("scripts"))
SMALL = ("recommend.models=[bias, ease]", "sentiment.models=[lexicon]", "topics.models=[lda]")
MARK = "ASPECTRA_TEST_WORKSPACE"  # in the environment of every process that a command starts


def reviews(users=200, seed=0):
    return generate(SampleSettings(users=users, items=40), seed).reviews


def parts(rows):
    """The part that each row will be in."""
    return split(review_table(rows), SplitSettings(by="hash", validation=0.1, test=0.1))["part"]


def needs(program, path=None):
    found = shutil.which(program) or shutil.which(program, path=path or "")
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition, seconds=300, every=0.2):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{condition} did not come true"
        time.sleep(every)
    return result


@dataclass
class Site:
    """A workspace, and the environment that its user works in."""

    root: Path
    environment: dict = field(default_factory=dict)

    def start(self, program, *arguments, **options):
        path = f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        return subprocess.Popen(
            [program, *map(str, arguments)],
            cwd=self.root if self.root.exists() else self.root.parent,
            env=os.environ | {"PATH": path, MARK: str(self.root)} | self.environment,
            text=True,
            **options,
        )

    def call(self, program, *arguments, status=0):
        process = self.start(program, *arguments)
        out, err = process.communicate()
        assert process.returncode == status, out + err
        assert "Traceback" not in err, err
        return subprocess.CompletedProcess(process.args, status, out, err)

    def aspectra(self, *arguments, status=0):
        return self.call("aspectra", *arguments, status=status)

    def json(self, *arguments):
        return json.loads(self.aspectra(*arguments, "--json").stdout)

    def init(self, rows, *settings):
        rows.write_csv(export := self.root.parent / "reviews.csv")
        self.aspectra("init", self.root, "--data", export, *(f"--set={s}" for s in settings))
        return self

    def copy(self, root):
        shutil.copytree(self.root, root, symlinks=True)
        return Site(root, dict(self.environment))

    def set(self, *settings):
        path = self.root / params.FILE
        params.rewrite(path, path, params.parse_overrides(settings))

    def export(self, rows, name="reviews.csv"):
        rows.write_csv(self.root / "data/raw" / name)

    def add_customers(self):
        rows = reviews(users=20, seed=1).with_columns(user="new " + pl.col("user"))
        self.export(rows, "later.csv")

    def build_here(self):
        """Runs every stage in this process, which is quick, with no DVC, Prefect or MLflow."""
        workspace = Workspace(self.root)
        with workspace.lock() as lock, Pipeline.open(workspace, lock) as pipeline:
            stages = list(pipeline.graph())
        with chdir(self.root):
            for stage in stages:
                run_stage(*stage.split("@"))
        return self

    @property
    def registry(self):
        return Registry.of(Workspace(self.root))

    @property
    def champion(self):
        return self.registry.version("champion")

    @property
    def metrics(self):
        return (self.root / "reports/metrics.json").read_bytes()

    def processes(self):
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get(MARK) == str(self.root):
                    found.append(process)
        return found

    @contextmanager
    def up(self, *command):
        """The URL of each server, while `aspectra up` runs. It must end cleanly on Ctrl-C."""
        ports = [f"--{server}-port=0" for server in ("api", "prefect", "mlflow")]
        process = self.start(*command or ("aspectra", "up"), *ports, stderr=subprocess.STDOUT)
        try:
            printed = ""
            while "Ctrl-C" not in printed:
                printed += (line := process.stdout.readline())
                assert line, printed
            urls = re.findall(r"http://[^/\s]+", printed)
            yield dict(zip(("api", "prefect", "mlflow"), urls, strict=True))
        finally:
            process.send_signal(2)
            printed, _ = process.communicate(timeout=90)
        assert process.returncode == 0, printed
        eventually(lambda: not self.processes(), 10)


def ran(done):
    """The stages that a run's progress shows as having done work."""
    steps = set(re.findall(r"^✓ (\S+)", done.stderr, re.MULTILINE))
    return steps - {"prepare", "compare", "publish", "promote"}
