"""A database table comes in through `dvc import-db`, with the commands of docs/data.md."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest
from dvc.cli import main

from aspectra.data.ingest import ingest
from aspectra.data.validate import validate


def dvc(*arguments):
    assert main([*arguments, "--quiet"]) == 0


def imported():
    reviews = validate(ingest([Path("data/db")], {}), "auto").reviews
    return reviews.select("user", "item", "rating", "text", "time").rows()


@pytest.mark.parametrize("form", ["csv", "json"])
def test_a_table_is_imported_and_updated(tmp_path, monkeypatch, form):
    def run(statement):
        with closing(sqlite3.connect("shop.db", isolation_level=None)) as database:
            database.execute(statement)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DVC_NO_ANALYTICS", "1")
    monkeypatch.setenv("DVC_TEST", "1")  # no check for a newer DVC
    monkeypatch.setenv("DVC_SITE_CACHE_DIR", str(tmp_path / "site"))
    run("create table reviews (customer_id int, sku text, stars int, body text, created_at text)")
    run("""insert into reviews values (7, '007', 4, 'Good, "really"', '2024-01-31 10:00:00')""")
    run("insert into reviews values (null, '008', null, '很好', null)")
    dvc("init", "--no-scm")
    dvc("config", "db.shop.url", "sqlite:///shop.db")
    Path("data/db").mkdir(parents=True)
    out = f"data/db/reviews.{form}"
    dvc("import-db", "--conn", "shop", "--table", "reviews", "--output-format", form, "-o", out)
    first = [
        ("7", "007", 4, 'Good, "really"', datetime(2024, 1, 31, 10)),
        (None, "008", None, "很好", None),
    ]
    assert imported() == first

    run("insert into reviews values (8, '007', 1, null, null)")
    dvc("update", f"{out}.dvc")
    assert imported() == [*first, ("8", "007", 1, None, None)]
