"""The two things that are done in MLflow's SQLite file directly, and not through MLflow."""

import sqlite3
from contextlib import closing
from pathlib import Path

LOCATIONS = (
    ("experiments", "artifact_location"),
    ("runs", "artifact_uri"),
    ("logged_models", "artifact_location"),
    ("model_versions", "source"),
    ("model_versions", "storage_location"),
)


def relocate(database: Path, old: str, new: str) -> None:
    """Follows a workspace that was moved. MLflow stores absolute paths, and cannot change them."""
    with closing(sqlite3.connect(database, timeout=30)) as connection, connection:
        for table, column in LOCATIONS:
            connection.execute(
                f"UPDATE {table} SET {column} = :new || substr({column}, length(:old) + 1) "
                f"WHERE instr({column} || '/', :old || '/') = 1",
                {"old": old, "new": new},
            )


def location(database: Path, name: str, alias: str) -> str | None:
    """Where the version with this alias is stored. Importing MLflow takes longer than a query."""
    with closing(sqlite3.connect(database, timeout=30)) as connection:
        found = connection.execute(
            "SELECT storage_location FROM registered_model_aliases "
            "JOIN model_versions USING (name, version) WHERE name = ? AND alias = ?",
            (name, alias),
        ).fetchone()
    return found[0] if found else None
