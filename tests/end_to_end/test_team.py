"""The configuration in infra/, on real PostgreSQL and a real S3 server, without Docker."""

import os
import re
import secrets
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from harness import SMALL, Site, eventually, free_port, needs, reviews
from ruamel.yaml import YAML

INFRA = Path(__file__).parents[2] / "infra"
SECRETS = {
    name: secrets.token_hex() for name in ("ASPECTRA_PASSWORD", "POSTGRES_PASSWORD", "S3_SECRET")
}


def service(name):
    text = re.sub(
        r"\$\{(\w+):\?}", lambda found: SECRETS[found[1]], (INFRA / "compose.yaml").read_text()
    )
    return YAML(typ="safe").load(text)["services"][name]


@pytest.fixture
def postgres():
    """Its address. PostgreSQL refuses to run as root."""
    debian = os.pathsep.join(map(str, Path("/usr/lib/postgresql").glob("*/bin")))
    programs, port = Path(needs("initdb", debian)).resolve().parent, free_port()
    environment = service("postgres")["environment"]
    with tempfile.TemporaryDirectory() as folder:
        owner = "postgres" if os.geteuid() == 0 else None
        Path(folder, "password").write_text(environment["POSTGRES_PASSWORD"])
        shutil.copy(INFRA / "databases.sql", folder)
        if owner:
            shutil.chown(folder, owner)

        def call(program, *arguments):
            subprocess.run([programs / program, *arguments], cwd=folder, user=owner, check=True)

        user = environment["POSTGRES_USER"]
        logins = ("--pwfile=password", "--auth-host=scram-sha-256", "--auth-local=trust")
        call("initdb", "-D", "data", "-U", user, "-E", "UTF8", "--no-locale", "--no-sync", *logins)
        call(
            "pg_ctl",
            "start",
            "-D",
            "data",
            "-l",
            "log",
            "-o",
            f"-h 127.0.0.1 -p {port} -k {folder}",
        )
        try:
            call(
                "psql", "-h", folder, "-p", str(port), "-U", user, "-f", "databases.sql", "postgres"
            )
            yield f"127.0.0.1:{port}"
        finally:
            call("pg_ctl", "stop", "-D", "data", "-m", "immediate")


@pytest.fixture
def s3(tmp_path):
    parts = ("master", "volume", "filer", "s3")
    ports = {f"{part}.port{kind}": free_port() for part in parts for kind in ("", ".grpc")}
    local = [f"-{name}={port}" for name, port in ports.items()]
    (folder := tmp_path / "s3").mkdir()
    server = subprocess.Popen(
        [
            needs("weed"),
            *service("s3")["command"],
            "-ip=127.0.0.1",
            "-s3.port.iceberg=0",
            "-dir=.",
            *local,
        ],
        cwd=folder,
        env=os.environ | service("s3")["environment"],
    )
    address = f"127.0.0.1:{ports['s3.port']}"

    def healthy():
        with suppress(httpx.TransportError):
            return httpx.get(f"http://{address}/healthz").is_success

    try:
        eventually(healthy, 120)
        yield address
    finally:
        server.kill()
        server.wait()


def test_a_scheduled_run_on_the_teams_servers(postgres, s3, tmp_path):
    environment = {
        name: value.replace("postgres:5432", postgres).replace("s3:8333", s3)
        for name, value in service("aspectra")["environment"].items()
    }
    site = Site(tmp_path / "first", environment)
    site.init(reviews(users=80), *SMALL, "schedule.cron='* * * * *'")
    login = ("aspectra", SECRETS["ASPECTRA_PASSWORD"])

    with site.up(INFRA / "start.sh") as urls:
        site.add_customers()

        def knows_the_new_file():
            answer = httpx.get(f"{urls['api']}/users?prefix=new", auth=login, timeout=60)
            return answer.is_success and answer.json()["rows"]

        eventually(knows_the_new_file, 600, every=1)
        for url in (
            f"{urls['api']}/users",
            f"{urls['prefect']}/api/admin/version",
            f"{urls['mlflow']}/api/2.0/mlflow/registered-models/get?name=aspectra",
        ):
            assert httpx.get(url).status_code == 401
            assert httpx.get(url, auth=login, timeout=60).is_success
        logs = httpx.post(f"{urls['prefect']}/api/logs/filter", auth=login, timeout=60).text

    assert "a new version of data/raw" in logs
    assert not {"mlflow.db", "mlartifacts", "prefect.db"} & {p.name for p in site.root.rglob("*")}
    stored = logs.encode() + b"".join(p.read_bytes() for p in site.root.rglob("*") if p.is_file())
    assert not [name for name, secret in SECRETS.items() if secret.encode() in stored]

    second = Site(tmp_path / "second", environment)
    second.call("git", "clone", site.root, second.root)
    second.call("dvc", "pull")
    for path in ("data/raw/later.csv", "build/split/reviews/000000.parquet", "reports/report.html"):
        assert (second.root / path).stat().st_size
    assert len(second.json("recommend", "--user", "new u0001")) == 10
