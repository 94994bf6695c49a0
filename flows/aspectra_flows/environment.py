"""The environment that DVC, MLflow and Prefect run in. Set it before they are imported."""

import os
import secrets
import sysconfig
from pathlib import Path

NO_CALLS_HOME = {
    "DO_NOT_TRACK": "1",
    "DVC_NO_ANALYTICS": "1",
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "MLFLOW_MODEL_CATALOG_URI": "",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
}
QUIET = {
    "GIT_PYTHON_REFRESH": "quiet",
    "MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR": "false",
    "MLFLOW_LOGGING_LEVEL": "ERROR",
    "MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT": "true",
}


def configure() -> None:
    for name, value in (NO_CALLS_HOME | QUIET).items():
        os.environ.setdefault(name, value)


def configure_prefect(home: Path) -> None:
    """Without `PREFECT_API_URL`, Prefect starts a server on loopback for the length of the run."""
    # The flow's records go to Prefect's API; the terminal shows our own progress.
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
    if os.environ.get("PREFECT_API_URL"):
        return
    home.mkdir(parents=True, exist_ok=True)
    # That server would otherwise take orders from any web page that the user has open.
    password = f"aspectra:{secrets.token_urlsafe()}"
    os.environ.update(
        PREFECT_HOME=str(home),
        PREFECT_SERVER_EPHEMERAL_ENABLED="true",
        PREFECT_SERVER_EPHEMERAL_STARTUP_TIMEOUT_SECONDS="120",
        PREFECT_SERVER_API_AUTH_STRING=password,
        PREFECT_API_AUTH_STRING=password,
        PREFECT_SERVER_CORS_ALLOWED_ORIGINS="http://127.0.0.1",
    )


def for_stages() -> dict[str, str]:
    """With this installation's commands first on `PATH`, whether or not it is activated."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])
    return {**os.environ, **NO_CALLS_HOME, "PATH": path, "PYTHONIOENCODING": "utf-8"}
